// Numbers that stand for "not measured", although nobody said so.
import { extent, mean, variance } from '../core/arrays.js';
import { namesAge, namesAmountThatMayBeZero, namesVitalQuantity } from './column-names.js';

// Nines, and the codes that surveys put beside them for "refused" and "not asked": 999, 99.9, 998, 888, 77, -1.
// Devices write the least integer that they can store.
const CODE = /^-?(9+[6-8]?(\.9+)?|8+|7+|666+)$|^-(1|32768|2147483648)$/;
const NINES = /^-?9+(\.9+)?$/;
const FEWEST_VALUES = 8;
// A scale of measurement has at least this many different values.
const MEASURED = 6;

// `codes` are the outermost values at one end, and `rest` are all the others, in order.
function standsApart(codes: readonly number[], rest: Float64Array): boolean {
  const least = rest[0];
  const greatest = rest[rest.length - 1];
  const span = greatest - least;
  const nearest = codes[codes.length - 1];
  const count = codes.length;
  // One cell that is not all nines counts only where no patient could be.
  const isRemote = nearest < 0 ? least >= 10 : nearest > 600 && nearest - greatest > 4 * span;
  if (!(span > 0) || (count < 2 && !NINES.test(String(nearest)) && !isRemote)) return false;
  if (nearest === -1) {
    // Among whole numbers that reach far, a true -1 would be rarer than the 0 beside it.
    const isHeap = !rest.every(Number.isInteger) || (greatest >= 20 && count > 2 * (rest.lastIndexOf(0) + 1));
    return new Set(rest).size >= MEASURED && (least >= 3 || (least >= 0 && isHeap && count >= 3));
  }
  if (nearest < 0) return least >= 0 || (nearest <= -99 && least - nearest > span);
  if (nearest < 10)
    return codes.includes(9) && count >= 3 && least >= 0 && greatest <= 3 && rest.every(Number.isInteger);
  // The shorter the code and the rarer, the likelier it is a true value in a long tail.
  const spansAway = nearest > 600 ? (count >= 3 ? 0.3 : 1) : count >= 2 ? 1 : 4;
  return nearest - greatest > spansAway * span;
}

// The values at one end of a sorted column that are spelt like codes, outermost first.
function codeLikeEnd(sorted: Float64Array, sign: 1 | -1): number[] {
  const found: number[] = [];
  for (let i = 0; i < sorted.length; i++) {
    const value = sorted[sign > 0 ? sorted.length - 1 - i : i];
    if (value !== found[i - 1] && !(value * sign > 0 && CODE.test(String(value)))) break;
    found.push(value);
  }
  return found;
}

// `other` are the values at the far end that may be codes too, and so must not widen the span.
function codesAtEnd(sorted: Float64Array, sign: 1 | -1, other: number): number[] {
  const end = codeLikeEnd(sorted, sign);
  for (let count = end.length; count > 0; count--) {
    if (end[count] === end[count - 1]) continue;
    const rest = sign > 0 ? sorted.subarray(other, -count) : sorted.subarray(count, sorted.length - other);
    if (standsApart(end.slice(0, count), rest)) return end.slice(0, count);
  }
  return [];
}

function zerosAreGaps(name: string, sorted: Float64Array, byShape: boolean): boolean {
  const zeros = sorted.lastIndexOf(0) + 1;
  const rest = sorted.subarray(zeros);
  if (sorted[0] !== 0 || new Set(rest).size < MEASURED) return false;
  const gap = rest[0] / rest[rest.length >> 1];
  if (namesVitalQuantity(name)) return gap > 0.08 && zeros < 0.6 * sorted.length;
  // Otherwise the rest must be a bell that is far from zero, and no share between 0 and 1.
  if (!byShape || zeros < 2 || zeros > 0.3 * sorted.length || rest[rest.length - 1] <= 1) return false;
  const isBell = gap > 0.3 && mean(rest) > 3.5 * Math.sqrt(variance(rest)) && new Set(rest).size >= 2 * MEASURED;
  return isBell && (namesAge(name) || !namesAmountThatMayBeZero(name));
}

/**
 * The values of a column that mean "missing": codes such as -999 and 999 far outside the rest, and impossible zeros.
 * Without `zerosByShape`, zeros are impossible only where the column's name says so.
 */
export function findMissingCodes(name: string, values: Float64Array, zerosByShape: boolean): number[] {
  const [least, greatest] = extent(values);
  const hasCode = (least < 0 && CODE.test(String(least))) || CODE.test(String(greatest));
  if (!hasCode && !(least === 0 && mayHaveGapAtZero(values, greatest))) return [];
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  if (sorted.length < FEWEST_VALUES) return [];
  const low = codesAtEnd(sorted, -1, codeLikeEnd(sorted, 1).filter((value) => value > 600).length);
  const high = codesAtEnd(sorted, 1, low.length);
  const rest = sorted.subarray(low.length, sorted.length - high.length);
  return [...new Set([...low, ...(zerosAreGaps(name, rest, zerosByShape) ? [0] : []), ...high.reverse()])];
}

// Counts and indicators, which are most of the columns with zeros, soon show a value close to zero.
function mayHaveGapAtZero(values: Float64Array, greatest: number): boolean {
  const close = greatest / 200;
  let hasThird = false;
  for (const value of values) {
    if (value > 0 && (value < close || (value === 1 && greatest >= 20))) return false;
    hasThird ||= value > 2 || value % 1 > 0;
  }
  return hasThird;
}
