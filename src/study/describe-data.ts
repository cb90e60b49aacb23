// "Table 1". It is made to be published, so it says nothing that is true of fewer than five patients.
import { dropMissing, extent, gather, indicesWhere, mean, range, sum, variance } from '../core/arrays.js';
import { FEWEST_PATIENTS, safeQuantile } from '../core/disclosure.js';
import { aString, checkOption, checkOptions, listOf, oneOf } from '../core/options.js';
import { labelBlock } from '../data/blocks.js';
import { tableFromBlocks } from '../data/build.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { codesOf, commonLevels } from '../data/levels.js';
import { patientsOf, type Visits } from '../data/patients.js';
import type { Table } from '../data/table.js';
import { classNames } from './class-names.js';
import { asDescription, TOO_FEW } from './description-sheet.js';

/** Options of `describeData`. */
export interface DescribeDataOptions {
  /** The columns to describe. Default: all the features. */
  columns?: readonly string[];
  /** How a measurement is summed up: its `median` and quartiles, the default, or its `mean` and standard deviation. */
  summary?: 'median' | 'mean';
}

/** One row of the table. */
interface Line {
  readonly level: string | null;
  readonly summary: string;
  /** Overall, and then for each class. */
  readonly cells: readonly string[];
  readonly difference: number;
}

/** What all the lines of one table share. */
interface Layout {
  /** All the rows, and then each class's. */
  readonly rowsByGroup: readonly Int32Array[];
  readonly visits: Visits | undefined;
  readonly byMean: boolean;
}

interface Moments {
  readonly mean: number;
  readonly variance: number;
}

// A numeric column with no more values than this is a code or a grade, and its values are counted.
const MOST_CODES = 5;
const MOST_LEVELS = 20;
const LEADING = ['variable', 'level', 'summary'];
const TRAILING = ['missing', 'standardizedDifference'];

const UNKNOWN: Moments = { mean: NaN, variance: NaN };

const isSmall = (count: number): boolean => count > 0 && count < FEWEST_PATIENTS;

// Austin (2009). Of two classes, the positive less the negative; of more, the greatest between any two.
function standardizedDifference(classes: readonly Moments[]): number {
  const between = (a: Moments, b: Moments): number => (b.mean - a.mean) / Math.sqrt((a.variance + b.variance) / 2);
  const pairs = classes.flatMap((a, i) => classes.slice(i + 1).map((b) => between(a, b)));
  const difference = pairs.length === 1 ? pairs[0] : extent(pairs.map(Math.abs))[1];
  return Number.isFinite(difference) ? Number(difference.toFixed(3)) + 0 : NaN;
}

// Three significant digits, and more where the spread would not show in them, as with pH or years.
function rounded(value: number, spread: number): string {
  const hidden = spread > 0 && value !== 0 ? Math.floor(Math.log10(Math.abs(value) / spread)) : 0;
  return String(Number(value.toPrecision(Math.min(12, 3 + Math.max(0, hidden)))));
}

// One patient's five visits are not five patients.
function countPatients(rows: ArrayLike<number>, visits: Visits | undefined): number {
  return visits ? new Set(gather(visits.ids, rows)).size : rows.length;
}

function measurementLine(values: Float64Array, { rowsByGroup, visits, byMean }: Layout): Line {
  const isNew = (row: number): boolean =>
    !Number.isNaN(values[row]) && values[row] !== values[visits?.previous[row] ?? -1];
  const measured = rowsByGroup.map((rows) => rows.filter(isNew));
  const sizes = measured.map((rows) => countPatients(rows, visits));
  const samples = measured.map((rows) => gather(values, rows).sort());
  // Squares are taken in this unit, so that they neither overflow nor vanish.
  const unit = Math.max(...extent(samples[0]).map(Math.abs)) || 1;
  const moments = samples.map((sample, i): Moments => {
    const scaled = sample.map((value) => value / unit);
    return sizes[i] < FEWEST_PATIENTS ? UNKNOWN : { mean: mean(scaled), variance: variance(scaled) };
  });
  // The mean of a few rows could be had from those of all the rows and of the other classes.
  const hidesOverall = byMean && sizes.some(isSmall);
  const cells = samples.map((sample, i) => {
    if (sample.length === 0 || (i === 0 && hidesOverall)) return '–';
    if (sizes[i] < FEWEST_PATIENTS) return `n ${TOO_FEW}`;
    const deviation = unit * Math.sqrt(moments[i].variance);
    if (byMean) return `${rounded(unit * moments[i].mean, deviation)} (${rounded(deviation, 0)})`;
    const quartiles = [0.25, 0.5, 0.75].map((share) => safeQuantile(sample, share));
    const [lower, median, upper] = quartiles.map((value) => rounded(value, quartiles[2] - quartiles[0]));
    // Among fewer, a quartile is next to an extreme.
    return sizes[i] < 2 * FEWEST_PATIENTS ? median : `${median} (${lower} to ${upper})`;
  });
  const summary = byMean ? 'mean (SD)' : 'median (quartiles)';
  return { level: null, summary, cells, difference: standardizedDifference(moments.slice(1)) };
}

function levelLines(table: Table, position: number, { rowsByGroup, visits }: Layout): Line[] {
  const { codes, levels } = codesOf(table, position);
  const common = commonLevels(table, position, visits).sort((a, b) => b[1] - a[1]);
  const shown = common
    .slice(0, MOST_LEVELS)
    .map(([level]) => level)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const lineOf = levels.map((level) => (shown.includes(level) ? shown.indexOf(level) : shown.length));
  const rowsByCell = Array.from({ length: shown.length + 1 }, (_, line) =>
    rowsByGroup.map((rows) => rows.filter((row) => lineOf[codes[row]] === line)),
  ).filter(([overall]) => overall.length > 0);
  const isHidden = (rows: Int32Array): boolean => isSmall(countPatients(rows, visits));
  // A small count could be had from the others by subtraction, so beside one they are all rounded.
  const step = rowsByCell.flat().some(isHidden) ? FEWEST_PATIENTS : 1;
  const counts = rowsByCell.map((line) =>
    line.map((rows) => (isHidden(rows) ? FEWEST_PATIENTS / 2 : step * Math.round(rows.length / step))),
  );
  const totals = counts[0]?.map((_, column) => sum(counts.map((line) => line[column])));
  // All the counts of so small a class are stand-ins, so they give no difference.
  const isTooSmall = rowsByGroup.map((rows) => isHidden(rows.filter((row) => codes[row] >= 0)));
  return counts.map((line, index) => {
    const shares = line.map((count, column) => count / totals[column]);
    const cells = line.map((count, column) => {
      if (isSmall(count)) return TOO_FEW;
      return count === 0 ? '0' : `${step > 1 ? '~' : ''}${count} (${Math.round(100 * shares[column])}%)`;
    });
    const moments = shares.map((share, column) =>
      isTooSmall[column] ? UNKNOWN : { mean: share, variance: share * (1 - share) },
    );
    return {
      level: shown[index] ?? '(other)',
      summary: 'n (%)',
      cells,
      difference: standardizedDifference(moments.slice(1)),
    };
  });
}

/** Whether a numeric column holds a few codes, such as 0 and 1, and no measurement. */
export function holdsCodes(values: Float64Array): boolean {
  const seen = new Set<number>();
  for (const value of values) if (!Number.isNaN(value) && seen.add(value).size > MOST_CODES) return false;
  return true;
}

function describeColumn(table: Table, name: string, layout: Layout) {
  const position = table.position(name);
  const values = table.kind(name) === 'numeric' ? table.numbers(name) : undefined;
  const present = values
    ? dropMissing(values.slice()).length
    : codesOf(table, position).codes.filter((code) => code >= 0).length;
  const note = (summary: string): Line[] => [{ level: null, summary, cells: [], difference: NaN }];
  const lines =
    present === 0
      ? note('no values')
      : table.kind(name) === 'text'
        ? note('free text')
        : values && !holdsCodes(values)
          ? [measurementLine(values, layout)]
          : levelLines(table, position, layout);
  return lines.map((line) => ({ ...line, variable: name, missing: table.rowCount - present }));
}

/**
 * "Table 1": the count of rows, then a row for each measurement or level. Its columns are `variable`, `level`,
 * `summary`, `overall`, one for each class, `missing` and `standardizedDifference`. It is safe to publish.
 */
export function describeData(data: Dataset, options: DescribeDataOptions = {}): Table {
  checkOption('describeData', 'data', data, aDataset());
  const { columns = data.table.names, summary } = checkOptions('describeData', options, {
    columns: listOf(aString()),
    summary: oneOf('median', 'mean'),
  });
  const rowsByClass = data.classes.map((_, index) => indicesWhere(data.rowCount, (row) => data.outcome[row] === index));
  const layout = {
    rowsByGroup: [range(data.rowCount), ...rowsByClass],
    visits: patientsOf(data),
    byMean: summary === 'mean',
  };
  const sizes = layout.rowsByGroup.map(({ length }) => String(length));
  const lines = [
    { variable: 'Rows', level: null, summary: 'n', cells: sizes, missing: NaN, difference: NaN },
    ...columns.flatMap((name) => describeColumn(data.table, name, layout)),
  ];
  const taken = [...LEADING, 'overall', ...TRAILING];
  const groups = ['overall', ...classNames(data).map((name) => (taken.includes(name) ? `class ${name}` : name))];
  const texts = [
    ...(['variable', 'level', 'summary'] as const).map((name) => lines.map((line) => line[name])),
    ...groups.map((_, column) => lines.map(({ cells }) => cells[column] ?? null)),
  ];
  const values = Float64Array.from([
    ...lines.map(({ missing }) => missing),
    ...lines.map(({ difference }) => difference),
  ]);
  const table = tableFromBlocks([...LEADING, ...groups, ...TRAILING], lines.length, [
    ...texts.map(labelBlock),
    { kind: 'numeric', values, height: lines.length },
  ]);
  return asDescription(table);
}
