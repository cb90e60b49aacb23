const LONGEST_QUOTE = 60;

/** A value as a message shows it: short, and with text in quotes. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (Array.isArray(value)) return value.some(Array.isArray) ? 'a list of lists' : `[${showList(value)}]`;
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The first few values, and how many more there are. */
export function showList(values: readonly unknown[], most = 6): string {
  const shown = values.slice(0, most).map(show).join(', ');
  return values.length > most ? `${shown} and ${values.length - most} more` : shown;
}

/** A count with its noun: "1 row", "2 rows". */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Text without case, surrounding space or twin characters (µ and μ), to find two spellings of one thing. */
export function loosely(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}
