// Finds the column that shows which rows are one patient's, when the user has named none.
import { mean, range, sum, variance } from '../core/arrays.js';
import { namesIdentifiers, namesPatients } from './column-names.js';
import { outerColumns } from './column-rules.js';
import { numberGroups } from './groups.js';
import { holdsSequences } from './residues.js';
import type { Table } from './table.js';
import { areDates, arePressures, nearlyAll } from './text-forms.js';

/** The patients that a column, or a part of its text, tells apart. */
export interface RepeatedPatients {
  readonly column: string;
  /** Whether only a part of each cell names the patient, as in "P012-1". */
  readonly isPart: boolean;
  readonly count: number;
  /** A number for each row. */
  readonly group: Int32Array;
}

type Keys = readonly (string | null)[];

const FEWEST_PATIENTS = 5;
// Without a name that says so, a column needs this many repeats, in sets this small.
const FEWEST_REPEATS = 20;
const MOST_ROWS_EACH = 12;
const LEAST_AGREEMENT = 0.95;
// One patient's rows differ by less than this share of what different patients' do.
const ALIKE = 0.6;
const MOST_COMPARED = 500;
const MOST_MARKERS = 30;
const LONGEST_IDENTIFIER = 120;
// The number or letter of a visit, an eye or a replicate: "P012-1", "P012_left", "P012b", "P012V2".
const SUFFIX = /^(.*\d.*?)(?:[-_./#: ]+([^-_./#: ]+)|(?<=\d)(\p{L}+\d{0,2}))$/u;
const FILE_TYPE = /\.(png|jpe?g|tiff?|dcm|svs|nii|wav|edf|cel|bam|fastq|txt|csv)(\.gz)?$/;

/** The rows of each key, in the keys' order; nothing unless some repeat. */
function setsOf(keys: Keys, mostEach: number): number[][] | undefined {
  const distinct = new Set(keys);
  distinct.delete(null);
  const present = keys.filter((key) => key !== null).length;
  if (distinct.size === present || distinct.size < FEWEST_PATIENTS || present > mostEach * distinct.size)
    return undefined;
  const sets = Map.groupBy(keys.keys(), (row) => keys[row]);
  const ordered = [...(distinct as Set<string>)].sort((a, b) => Number(a) - Number(b) || (a < b ? -1 : 1));
  return ordered.map((key) => sets.get(key) as number[]);
}

function shareOutcomes(sets: readonly number[][], outcome: Float64Array, isNumeric: boolean): boolean {
  const repeats = sets.flatMap(([first, ...rest]) => rest.map((row) => Number(outcome[row] === outcome[first])));
  if (repeats.length < FEWEST_REPEATS || mean(repeats) < LEAST_AGREEMENT) return false;
  // With a rare class most rows agree anyway, so a second class must repeat too.
  const pure = sets.filter((rows) => rows.length > 1 && rows.every((row) => outcome[row] === outcome[rows[0]]));
  if (new Set(pure.map(([row]) => outcome[row])).size < 2) return false;
  if (!isNumeric) return true;
  // A measurement that the outcome was cut from agrees too, but its rows are scattered and its classes part at a value.
  const changes = sum(sets.map(([row], i) => Number(i > 0 && outcome[row] !== outcome[sets[i - 1][0]])));
  const areTogether = sets.every((rows) => rows[rows.length - 1] - rows[0] < rows.length);
  return areTogether || changes > sets.length / 10;
}

// Each set is held against the next in order, so that a measurement which merely follows the markers does not count.
function shareMarkers(sets: readonly number[][], features: Table): boolean {
  const triples = sets
    .flatMap((rows, i) => (rows.length > 1 ? [[rows[0], rows[rows.length - 1], sets[(i + 1) % sets.length][0]]] : []))
    .slice(0, MOST_COMPARED);
  if (triples.length < FEWEST_REPEATS / 2) return false;
  const ratios: number[] = [];
  for (let position = 0; position < features.names.length && ratios.length < MOST_MARKERS; position++) {
    if (features.blockAt(position).kind !== 'numeric') continue;
    const gaps = triples
      .map((rows) => rows.map((row) => features.cellAt(position, row) as number))
      .filter((values) => !values.includes(NaN))
      .map(([first, same, other]) => [Math.abs(first - same), Math.abs(first - other)]);
    const between = sum(gaps.map(([, gap]) => gap));
    if (between > 0 && gaps.length >= FEWEST_REPEATS / 2) ratios.push(sum(gaps.map(([gap]) => gap)) / between);
  }
  if (ratios.length < 2) return false;
  // Most markers must agree, and by more than so few pairs would by chance.
  const error = Math.sqrt(Math.max(variance(ratios), 1 / triples.length) / ratios.length);
  return mean(ratios) < Math.min(ALIKE, 1 - 4 * error);
}

// Other parts of a cell that may name the patient: one of its words, all but one, or all but the last digits.
function otherParts(cells: Keys): ((cell: string) => string)[] {
  const words = (cell: string): string[] => cell.split(/[-_./ ]+/);
  const count = Math.min(5, words(cells.find((cell) => cell !== null) ?? '').length);
  const ofWords = Array.from(range(count > 1 ? count : 0)).flatMap((at) => [
    (cell: string) => words(cell)[at] ?? cell,
    (cell: string) =>
      words(cell)
        .filter((_, i) => i !== at)
        .join(' '),
  ]);
  return [...ofWords, (cell) => cell.slice(0, -1), (cell) => cell.slice(0, -2)];
}

function setsOfParts(cells: Keys, features: Table): number[][] | undefined {
  const first = cells.slice(0, 4 * MOST_COMPARED);
  const present = first.filter((cell) => cell !== null);
  if (areDates(present) || arePressures(present) || cells.some((cell) => (cell?.length ?? 0) > LONGEST_IDENTIFIER))
    return undefined;
  const split = cells.map((cell) => SUFFIX.exec(cell ?? ''));
  const suffixes = new Set(split.map((match) => match?.[2] ?? match?.[3]));
  const stems = setsOf(
    split.map((match, row) => match?.[1] ?? cells[row]),
    MOST_ROWS_EACH,
  );
  const areVisits = suffixes.size <= MOST_ROWS_EACH && nearlyAll(present, (cell) => cell.split(' ').length <= 3);
  if (stems && (areVisits || shareMarkers(stems, features))) return stems;
  for (const partOf of otherParts(cells)) {
    const setsAmong = (some: Keys): number[][] | undefined =>
      setsOf(
        some.map((cell) => cell && partOf(cell)),
        MOST_ROWS_EACH,
      );
    // Trying many parts costs time, and the first rows show whether one serves.
    const tried = setsAmong(first);
    if (tried && shareMarkers(tried, features)) return setsAmong(cells);
  }
  return undefined;
}

function findSets(
  name: string,
  table: Table,
  features: Table,
  outcome: Float64Array,
): [sets: number[][], isPart: boolean] | undefined {
  const kind = table.kind(name);
  const isNamed = namesIdentifiers(name);
  // A fraction shows a measurement, and spares turning the column into text.
  if (!isNamed && kind === 'numeric' && table.numbers(name).some((value) => Math.abs(value % 1) > 0)) return undefined;
  // "p12" is "P12", and a scan's file is named after its patient.
  const cells = table.strings(name).map((cell) => cell?.toLowerCase().replace(FILE_TYPE, '') ?? null);
  const whole = setsOf(cells, namesPatients(name) ? Infinity : MOST_ROWS_EACH);
  const isBelieved =
    whole && (isNamed || shareOutcomes(whole, outcome, kind === 'numeric') || shareMarkers(whole, features));
  if (isBelieved && whole.length < 0.75 * cells.length) return [whole, false];
  // A specimen that was entered twice must not hide the patients inside the identifiers.
  const mayHaveParts =
    isNamed || ((kind === 'text' || kind === 'categorical') && new Set(cells).size >= cells.length / 2);
  const parts = mayHaveParts ? setsOfParts(cells, features) : undefined;
  if (parts && parts.length < (whole?.length ?? Infinity)) return [parts, true];
  return isBelieved ? [whole, false] : undefined;
}

/**
 * Looks for patients with several rows, in columns whose name says that they identify, and in columns that are no
 * features. `table` has every column but the outcome, on the same rows as `features`.
 */
export function findRepeatedPatients(
  table: Table,
  features: Table,
  outcome: Float64Array,
): RepeatedPatients | undefined {
  const outer = table.pick(outerColumns(table));
  const used = features.pick(outerColumns(features));
  const isCandidate = (name: string): boolean =>
    namesPatients(name) ||
    !used.has(name) ||
    (used.kind(name) === 'text' && !holdsSequences(used.blockAt(used.position(name))));
  let best: RepeatedPatients | undefined;
  // A name that says "patient" is believed first. Among the others, the widest grouping is the safest.
  const candidates = outer.names.filter(isCandidate);
  for (const names of [candidates.filter(namesPatients), candidates.filter((name) => !namesPatients(name))]) {
    for (const column of names) {
      const [sets, isPart = false] = findSets(column, outer, used, outcome) ?? [];
      if (!sets) continue;
      const firstRow = range(table.rowCount);
      for (const rows of sets) for (const row of rows) firstRow[row] = rows[0];
      const count = new Set(firstRow).size;
      if (count < (best?.count ?? Infinity)) best = { column, isPart, count, group: numberGroups(firstRow) };
    }
    if (best) break;
  }
  return best;
}
