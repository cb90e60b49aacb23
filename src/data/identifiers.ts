// Columns that say who a patient is, or when they were seen, and measure nothing.
import { extent, sum } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import type { LabelBlock } from './blocks.js';
import {
  namesDates,
  namesIdentifiers,
  namesMeasurement,
  namesPatients,
  namesPersonalDetails,
  namesRemarks,
} from './column-names.js';
import { isDateText } from './dates.js';
import { holdsSequences } from './residues.js';
import { nearlyAll } from './text-forms.js';

/** Fewer different values than this are sites, plates or genotypes, whatever the column is called. */
const FEWEST_IDENTIFIERS = 15;

const SERIAL_TEXT = /^[\p{L}_ #-]{0,16}\d[\w./-]*$/u;
const CONTACT = /^\S+@\S+\.\w+$|^\+?(\(?\d\)?[ ./-]{0,3}){9,15}$/;
const ONE_NAME = /^\p{Lu}[\p{L}'’-]+$/u;
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]*(,? \p{Lu}[\p{L}'’.-]*){1,3}$/u;
// Spreadsheets and statistics programs count days, so "age_at_index_date" is smaller than any date.
const LEAST_DATE_NUMBER = 5000;
// The years 2000 to 2039, as a spreadsheet counts days.
const RECENT_DAYS = [36_526, 51_135];
const MANY_LEVELS = 20;

// Measurements, genotypes and counts nearly always repeat a value in their first rows.
function repeatsEarly(values: Float64Array): boolean {
  const first = values.subarray(0, 200);
  return new Set(first).size < first.length;
}

/** Whole numbers that never repeat, and that count up with the rows or leave hardly a number out. */
export function isSerial(values: Float64Array): boolean {
  if (repeatsEarly(values) || !values.every(Number.isInteger) || new Set(values).size < values.length) return false;
  const [least, greatest] = extent(values);
  return greatest - least < 1.2 * values.length || values.every((value, row) => row === 0 || value > values[row - 1]);
}

// Numbers of one length that are too long for a measurement, or are spread evenly as no measurement is.
function areIssuedNumbers(distinct: Float64Array): boolean {
  const sorted = distinct.slice().sort();
  const at = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))];
  const digits = String(at(0)).length;
  const areRounded = sorted.filter((value) => value % 10 === 0).length > sorted.length / 2;
  if (at(0) < 1e5 || String(at(1)).length !== digits || areRounded) return false;
  return digits >= 9 || (sorted.length >= 30 && at(0.75) - at(0.25) > 0.4 * (at(1) - at(0)));
}

function byName(name: string, distinct: number, rows: number): string | undefined {
  const isVaried = distinct >= FEWEST_IDENTIFIERS || (distinct >= FEWEST_PATIENTS && distinct > rows / 2);
  if (namesPersonalDetails(name) && distinct >= FEWEST_PATIENTS) return 'personal details, by its name';
  if (namesPatients(name) ? distinct >= FEWEST_PATIENTS : isVaried && namesIdentifiers(name))
    return 'identifiers, by its name';
  return undefined;
}

/** What a column of numbers holds, in words, if it identifies patients or is dates. */
export function identifyingNumbers(name: string, values: Float64Array, byShape: boolean): string | undefined {
  const isNamed = namesIdentifiers(name) || namesPersonalDetails(name) || namesDates(name);
  const mayBeIssued = byShape && (values.some((value) => value >= RECENT_DAYS[0]) || !repeatsEarly(values));
  // A time of day makes a date a fraction.
  if (isNamed && namesDates(name) && extent(values)[1] > LEAST_DATE_NUMBER && new Set(values).size >= FEWEST_PATIENTS)
    return 'dates';
  if (!(isNamed || mayBeIssued) || values.some((value) => Math.abs(value % 1) > 0)) return undefined;
  const distinct = Float64Array.from(new Set(values)).filter((value) => !Number.isNaN(value));
  const [least, greatest] = extent(distinct);
  // Under a name such as "mobile", small numbers are a score.
  const named = greatest < 100 && !namesIdentifiers(name) ? undefined : byName(name, distinct.length, values.length);
  if (named) return named;
  if (distinct.length < FEWEST_PATIENTS) return undefined;
  if (areCompactDates(distinct)) return 'dates';
  if (!byShape || distinct.length < FEWEST_IDENTIFIERS || namesMeasurement(name)) return undefined;
  if (values.length >= MANY_LEVELS && isSerial(values)) return 'serial numbers';
  if (least >= RECENT_DAYS[0] && greatest <= RECENT_DAYS[1]) return 'dates, as a spreadsheet’s numbers of days';
  return areIssuedNumbers(distinct) ? 'long numbers that look issued, not measured' : undefined;
}

/** Whether numbers are dates such as 19700824. */
export function areCompactDates(values: Float64Array): boolean {
  return nearlyAll(Array.from(values, String), (text) => text.length === 8 && isDateText(text));
}

/** What a column of text holds, in words, if it identifies patients. */
export function identifyingLabels(name: string, block: LabelBlock): string | undefined {
  const { levels, codes, kind, isDeclared } = block;
  // Stock phrases repeat as categories do, but they may name a ward or a doctor, or state the diagnosis.
  if (namesRemarks(name)) return 'free text, by its name';
  if (levels.length < FEWEST_PATIENTS) return undefined;
  const named = byName(name, levels.length, codes.length);
  if (named) return holdsSequences(block) && !namesPersonalDetails(name) ? undefined : named;
  if (isDeclared) return undefined;
  if (namesDates(name) && nearlyAll(levels, (level) => /\d\d/.test(level))) return 'dates, by its name';
  if (nearlyAll(levels, (level) => CONTACT.test(level))) return 'telephone numbers or e-mail addresses';
  if (kind === 'text' && levels.length >= FEWEST_IDENTIFIERS && nearlyAll(levels, (level) => SERIAL_TEXT.test(level)))
    return 'identifiers: nearly every row differs';
  if (levels.length < FEWEST_IDENTIFIERS || holdsSequences(block)) return undefined;
  const counts = new Int32Array(levels.length);
  for (const code of codes) if (code >= 0) counts[code]++;
  const [, commonest] = extent(counts);
  // Diagnoses and places have a few common values. People's names have none.
  const noneIsCommon = commonest < Math.max(FEWEST_PATIENTS, codes.length / 10);
  if (noneIsCommon && codes.length < 12 * levels.length && nearlyAll(levels, (level) => FULL_NAME.test(level)))
    return 'what look like people’s names';
  const inRareLevels = sum(counts.filter((count) => count < FEWEST_PATIENTS)) / sum(counts);
  const areRare = inRareLevels === 1 || (inRareLevels > 0.5 && nearlyAll(levels, (level) => ONE_NAME.test(level)));
  return kind === 'categorical' && areRare ? 'labels that few rows share, as names are' : undefined;
}
