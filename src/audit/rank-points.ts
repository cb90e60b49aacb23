// Rows as points whose coordinates are ranks, so that no unit, skew or outlier decides which rows are close.
import { dropMissing, indicesWhere } from '../core/arrays.js';
import { countBelow } from '../core/quantile.js';
import type { Random } from '../core/random.js';
import type { Table } from '../data/table.js';
import { codeAt, codesOf } from './cells.js';
import type { Stages } from './in-stages.js';
import type { Points } from './neighbours.js';

/** Points, and the row that each stands for. */
export interface RowPoints extends Points {
  readonly rows: Int32Array;
}

const MOST_CONSIDERED = 400;
const ROWS_SAMPLED = 200;
const MOST_SORTED = 4096;
// In a finely measured column, two rows seldom have the same value.
const FINE_TIE_CHANCE = 0.12;
// Coarse columns, such as genotypes, tell patients apart only if there are many.
const FEWEST_COARSE = 40;
const FEWEST_FINE = 2;

function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, i) => Math.floor((i * count) / length));
}

/** The sets of columns in which rows are worth comparing: the finely measured ones, and the coarse if they are many. */
export function comparableColumns(table: Table): number[][] {
  // A stride that is prime does not fall in step with visits.
  const rows = Array.from({ length: Math.min(table.rowCount, ROWS_SAMPLED) }, (_, i) =>
    table.rowCount > ROWS_SAMPLED ? (i * 1_000_003) % table.rowCount : i,
  );
  const fine: number[] = [];
  const coarse: number[] = [];
  for (const position of spread(table.names.length, MOST_CONSIDERED)) {
    const { kind } = table.blockAt(position);
    const values = dropMissing(Float64Array.from(rows, (row) => codeAt(table, position, row))).sort();
    if (kind === 'text' || values.length < rows.length / 2) continue;
    let ties = 0;
    for (let i = 1, run = 0; i < values.length; i++) {
      run = values[i] === values[i - 1] ? run + 1 : 0;
      ties += run;
    }
    const tieChance = (2 * ties) / values.length / (values.length - 1);
    if (kind === 'numeric' && tieChance < FINE_TIE_CHANCE) fine.push(position);
    else if (tieChance < 0.8) coarse.push(position);
  }
  const most = table.rowCount > 5000 ? 32 : 128;
  const some = (positions: number[], count: number): number[] =>
    spread(positions.length, count).map((i) => positions[i]);
  return [
    ...(fine.length >= FEWEST_FINE ? [some(fine, most)] : []),
    ...(coarse.length >= FEWEST_COARSE ? [some(coarse, 128)] : []),
  ];
}

// Ties are broken at random, so that rows which coincide in coarse columns are no closer than chance puts them.
function rankOf(sorted: Float64Array, value: number, random: Random): number {
  const below = countBelow(sorted, value);
  if (sorted[below] !== value) {
    const isInside = below > 0 && below < sorted.length;
    return isInside ? below - 0.5 + (value - sorted[below - 1]) / (sorted[below] - sorted[below - 1]) : below;
  }
  if (sorted[below + 1] !== value) return below + 0.5;
  const tied = countBelow(sorted, value + Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE)) - below;
  return below + tied * random();
}

/** The rows that have most of some columns, as points in the unit cube. A missing value is put in the middle. */
export function* rankPoints(table: Table, positions: readonly number[], random: Random): Stages<RowPoints> {
  const width = positions.length;
  const values = new Float32Array(table.rowCount * width);
  const gaps = new Int32Array(table.rowCount);
  const sampled = spread(table.rowCount, MOST_SORTED);
  for (const [column, position] of positions.entries()) {
    const codes = codesOf(table, position);
    const sorted = dropMissing(Float64Array.from(sampled, (row) => codes[row])).sort();
    for (let row = 0; row < codes.length; row++) {
      const isMissing = Number.isNaN(codes[row]);
      if (isMissing) gaps[row]++;
      values[row * width + column] = isMissing ? 0.5 : rankOf(sorted, codes[row], random) / sorted.length;
    }
    yield;
  }
  // Rows with the same gaps lie in fewer dimensions, which in a narrow table makes them look close.
  const rows = indicesWhere(gaps.length, (row) => gaps[row] <= (width - 3) / 2 || gaps[row] === 0);
  if (rows.length < gaps.length)
    for (const [i, row] of rows.entries()) values.copyWithin(i * width, row * width, (row + 1) * width);
  return { values, count: rows.length, width, rows };
}
