// Dates, in the spellings that clinics' systems export.

/** The order of the day and month in a date that starts with neither the year nor a month's name. */
export type DateOrder = 'dayFirst' | 'monthFirst';

// English, German, French and Spanish. A name may be cut to three letters or more.
const MONTHS = [
  'january januar janvier enero',
  'february februar février febrero',
  'march märz mrz mars marzo',
  'april avril abril',
  'may mai mayo',
  'june juni juin junio',
  'july juli juillet julio',
  'august août agosto',
  'september septembre septiembre',
  'october oktober octobre octubre',
  'november novembre noviembre',
  'december dezember décembre diciembre',
];
const TIME = /[T\s:,]+\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]m)?\s*(z|utc|gmt|[+-]\d\d:?\d\d)?$/i;
const IN_DIGITS = /^(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const MONTH_ONLY = /^(?:((?:19|20)\d\d)[-/](\d\d)|(\d\d?)[-/]((?:19|20)\d\d))$/;
const NAMED_MONTH =
  /^(?:\p{L}{3,9},? )??(?:(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?)?(\p{L}{3,9})\.?[-/ ]?(?:(\d\d?)(?:st|nd|rd|th)?[-/, ]+)?(\d{4}|\d\d)$/u;
const MS_PER_DAY = 86_400_000;
// As POSIX reads a year of two digits.
const FIRST_SHORT_YEAR = 69;

function dayNumber(year: string, month: number, day: number): number | undefined {
  const full = year.length === 2 ? Number(year) + (Number(year) < FIRST_SHORT_YEAR ? 2000 : 1900) : Number(year);
  const date = new Date(Date.UTC(full, month - 1, day));
  const exists = full >= 1800 && full < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / MS_PER_DAY : undefined;
}

/** The days from 1 January 1970 to the date that trimmed text spells, if it spells one. Any time of day is ignored. */
export function dayFromText(text: string, order: DateOrder): number | undefined {
  if (text.length < 6 || text.length > 48) return undefined;
  const date = text
    .replace(TIME, '')
    .replace(/[年月] ?/g, '-')
    .replace(/[.日]$/, '')
    .replaceAll(' de ', ' ');
  const [, first, , second, third] = IN_DIGITS.exec(date) ?? [];
  if (first?.length === 4) return dayNumber(first, Number(second), Number(third));
  if (first) {
    const [day, month] = order === 'dayFirst' ? [first, second] : [second, first];
    return dayNumber(third, Number(month), Number(day));
  }
  const compact = COMPACT.exec(date);
  if (compact) return dayNumber(compact[1], Number(compact[2]), Number(compact[3]));
  const short = MONTH_ONLY.exec(date);
  if (short) return dayNumber(short[1] ?? short[4], Number(short[2] ?? short[3]), 1);
  const [, before, name, after, year] = NAMED_MONTH.exec(date) ?? [];
  // With no day and no separator, "SEPT12" is a gene.
  if (!name || date === name + year) return undefined;
  const month = MONTHS.findIndex((names) => ` ${names}`.includes(` ${name.toLowerCase()}`)) + 1;
  return dayNumber(year, month, Number(before ?? after ?? 1));
}

/** Whether trimmed text is a date in either order. */
export function isDateText(text: string): boolean {
  return (dayFromText(text, 'dayFirst') ?? dayFromText(text, 'monthFirst')) !== undefined;
}
