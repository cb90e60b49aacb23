// The bands of a points score come from the columns alone, before any outcome is read.
import { indicesWhere } from '../../../core/arrays.js';
import { FEWEST_PATIENTS } from '../../../core/disclosure.js';
import { countBelow } from '../../../core/quantile.js';
import { commonLevels } from '../../../data/levels.js';
import { presentValues, type Visits } from '../../../data/patients.js';
import type { Table } from '../../../data/table.js';
import type { Bands } from './points-score-apply.js';

// A longer list of levels is no bedside score. The rarer ones count as average.
const MOST_LEVELS = 12;
// To be round, a cut may move past this share of a band's patients.
const LEEWAY = 0.25;

// The multiple of the largest round step that lies above `low` and up to `high`.
function roundestBetween(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  const largest = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (let power = largest; power > largest - 15; power--) {
    for (const digit of [10, 5, 2]) {
      const count = Math.round(middle / Number(`${digit}e${power - 1}`));
      const found = [count, count + 1].map((times) => Number(`${times * digit}e${power - 1}`));
      const cut = found.find((value) => value > low && value <= high);
      if (cut !== undefined) return cut;
    }
  }
  return NaN;
}

// Round numbers near the quantiles. A long run of ties is cut at both its ends.
function proposeCuts(sorted: Float64Array, bands: number): number[] {
  const size = sorted.length / bands;
  const cuts = Array.from({ length: bands - 1 }, (_, k) => {
    const low = sorted[Math.max(0, Math.floor((k + 1 - LEEWAY) * size) - 1)];
    const high = sorted[Math.min(sorted.length - 1, Math.ceil((k + 1 + LEEWAY) * size))];
    if (low < high) return roundestBetween(low, high);
    const below = sorted[countBelow(sorted, low) - 1];
    const above = sorted.find((value) => value > low);
    return [
      below === undefined ? NaN : roundestBetween(below, low),
      above === undefined ? NaN : roundestBetween(low, above),
    ];
  });
  return cuts
    .flat()
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
}

function cutsOf(values: Float64Array, bands: number, visits: Visits | undefined): Float64Array {
  const sorted = presentValues(values.slice(), visits).sort();
  const patientsIn = (from: number, to: number): number =>
    visits
      ? new Set(
          indicesWhere(values.length, (row) => values[row] >= from && values[row] < to).map((row) => visits.ids[row]),
        ).size
      : countBelow(sorted, to) - countBelow(sorted, from);
  const cuts: number[] = [];
  for (const cut of proposeCuts(sorted, bands)) {
    const fewest = Math.min(patientsIn(cuts.at(-1) ?? -Infinity, cut), patientsIn(cut, Infinity));
    if (fewest >= FEWEST_PATIENTS && cuts.length < bands - 1) cuts.push(cut);
  }
  return Float64Array.from(cuts);
}

/** A column's bands, each of at least five patients; undefined for free text, and if there would be only one. */
export function findBands(
  table: Table,
  position: number,
  bands: number,
  visits: Visits | undefined,
): Bands | undefined {
  const column = table.names[position];
  const { kind } = table.blockAt(position);
  if (kind === 'numeric') {
    const cuts = cutsOf(table.readNumbers(position, new Float64Array(table.rowCount)), bands, visits);
    return cuts.length > 0 ? { column, cuts } : undefined;
  }
  const common = kind === 'categorical' ? commonLevels(table, position, visits) : [];
  const commonest = common.sort((a, b) => b[1] - a[1]).slice(0, MOST_LEVELS);
  return commonest.length > 1 ? { column, levels: commonest.map(([level]) => level).sort() } : undefined;
}
