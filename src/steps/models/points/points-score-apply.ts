import * as v from 'valibot';
import { extent, sum } from '../../../core/arrays.js';
import type { Sheet } from '../../../core/display.js';
import { countBelow } from '../../../core/quantile.js';
import type { Scores } from '../../../core/scores.js';
import type { Table } from '../../../data/table.js';
import type { ApplyContext, ModelApplier, SheetContext } from '../../../recipe/applier.js';
import { warnOfNewLevels } from '../../../recipe/column-warnings.js';
import { finiteNumbers, names, stateSchema } from '../../../recipe/state-schema.js';

/** How a column is parted into bands: a number by its cuts, and a category by its levels. */
export interface Bands {
  readonly column: string;
  /** Rising. A value that equals a cut is in the band above it. */
  readonly cuts?: Float64Array;
  readonly levels?: readonly string[];
}

/** One input of a points score. */
export interface ScoreItem extends Bands {
  /** Each band's points. */
  readonly points: readonly number[];
  /** The points for a gap, or for a level that is not listed: those of the average patient. */
  readonly otherwise: number;
}

/** What `pointsScore` learnt. */
export interface PointsScoreState {
  readonly items: readonly ScoreItem[];
  /** The risk for each total from 0. With ordered classes: total after total, a probability for each class. */
  readonly risks: Float64Array;
}

/** Each row's band, or -1 for a gap or a level that has none. */
export function bandsOf({ column, cuts, levels }: Bands, table: Table): Int8Array {
  if (!cuts) return Int8Array.from(table.strings(column), (text) => levels?.indexOf(text as string) ?? -1);
  return new Int8Array(
    table.numbers(column).map((value) => {
      const below = countBelow(cuts, value);
      return Number.isNaN(value) ? -1 : below + Number(cuts[below] === value);
    }),
  );
}

/** Each row's total. */
export function totalsOf(items: readonly ScoreItem[], table: Table): Float64Array {
  const totals = new Float64Array(table.rowCount);
  for (const item of items)
    for (const [row, band] of bandsOf(item, table).entries()) totals[row] += item.points[band] ?? item.otherwise;
  return totals;
}

/** How many totals there are, from 0 to the greatest. */
export function totalCount(items: readonly ScoreItem[]): number {
  return 1 + sum(items.map(({ points, otherwise }) => extent([...points, otherwise])[1]));
}

function rowsOfOtherLevels({ column, levels }: Bands, table: Table): number[] {
  return levels
    ? table.strings(column).flatMap((text, row) => (text === null || levels.includes(text) ? [] : row))
    : [];
}

function predict({ items, risks }: PointsScoreState, table: Table, { warn }: ApplyContext): Scores {
  const others = items.map((item) => [item.column, rowsOfOtherLevels(item, table)] as const);
  warnOfNewLevels(new Map(others.filter(([, rows]) => rows.length > 0)), 'It gets the average points.', warn);
  const width = risks.length / totalCount(items);
  const totals = totalsOf(items, table);
  return new Float64Array(totals.length * width).map(
    (_, at) => risks[totals[Math.floor(at / width)] * width + (at % width)],
  );
}

function bandName({ cuts, levels = [] }: Bands, band: number): string {
  if (!cuts) return levels[band];
  if (cuts.length === 0) return 'any value';
  if (band === 0) return `below ${cuts[0]}`;
  return band === cuts.length ? `${cuts[band - 1]} or more` : `${cuts[band - 1]} to below ${cuts[band]}`;
}

function formatRisk(risk: number): string {
  return risk < 0.001 ? '<0.1%' : risk > 0.999 ? '>99.9%' : `${(100 * risk).toFixed(1)}%`;
}

function sheets({ items, risks }: PointsScoreState, { classes, before }: SheetContext): Sheet[] {
  const points = items.flatMap((item) => [
    ...item.points.map((value, band) => [band === 0 ? item.column : '', bandName(item, band), String(value)]),
    ['', item.cuts ? 'missing' : 'other or missing', String(item.otherwise)],
  ]);
  const changing = before.filter(({ applier, state }) =>
    items.some(({ column }) => applier.formula?.(state, column) !== column),
  );
  const width = risks.length / totalCount(items);
  const byTotal = Array.from({ length: totalCount(items) }, (_, total) =>
    Array.from(risks.subarray(total * width, (total + 1) * width), formatRisk),
  );
  // Totals that print alike share a row.
  const starts = [...byTotal.keys()].filter((total) => String(byTotal[total]) !== String(byTotal[total - 1]));
  const rows = starts.map((first, i) => {
    const last = (starts[i + 1] ?? byTotal.length) - 1;
    return [first === last ? String(first) : `${first} to ${last}`, ...byTotal[first]];
  });
  return [
    {
      title: 'Points',
      header: ['Input', 'Band', 'Points'],
      rows: points,
      notes: changing.map(({ kind }) => `These bands are of the values that ${kind} gives.`),
    },
    { header: ['Total', ...classes.slice(-width).map((label) => `Risk of ${label}`)], rows },
  ];
}

/** Adds up the points, and looks up the total's risk. */
export const pointsScoreApplier: ModelApplier<'pointsScore', PointsScoreState> = {
  kind: 'pointsScore',
  schema() {
    const points = v.pipe(v.number(), v.integer(), v.minValue(0));
    const bands = { column: v.string(), cuts: v.optional(finiteNumbers()), levels: v.optional(names()) };
    return stateSchema<PointsScoreState>(
      { items: v.array(v.object({ ...bands, points: v.array(points), otherwise: points })), risks: finiteNumbers() },
      ({ items, risks }) =>
        items.every((item) => item.points.length === (item.cuts ? item.cuts.length + 1 : item.levels?.length)) &&
        risks.length > 0 &&
        risks.length % totalCount(items) === 0,
    );
  },
  needs: ({ items }) => items.map(({ column }) => column),
  selected: ({ items }) => items.map(({ column }) => column),
  levels: ({ items }) => items.flatMap(({ column, levels }) => (levels ? [[column, levels] as const] : [])),
  sheets,
  predict,
};
