// The search for a node's split: the cut that most lowers the weighted squared error of the outputs.
// A bin's statistics are its count, the sum of each output, and last its weight, if rows differ in weight.
import { read } from './lanes.js';

let stride = 0;
let outputsEnd = 0;
let weightLane = 0;
let minLeaf = 0.0;
let isRandom = 0;
let randomState = 1;
let bestMerit = 0.0;
let bestSplit = 0;
let sawCut = 0;

// A gain within this share of the node's own merit is rounding error.
const LEAST_GAIN: f64 = 1e-9;

/** Sets the layout of the statistics, the least rows of a leaf, whether cuts are drawn, and the seed of all draws. */
export function useSplits(bytes: i32, outputs: i32, weighted: i32, fewest: i32, random: i32, seed: i32): void {
  stride = bytes;
  outputsEnd = 8 + 8 * outputs;
  weightLane = weighted ? outputsEnd : 0;
  minLeaf = fewest;
  isRandom = random;
  randomState = seed | 1;
}

/** A whole number from 0 up to but not including `count`, from Marsaglia's xorshift. */
export function draw(count: i32): i32 {
  let state = randomState;
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  randomState = state;
  return (state >>> 1) % count;
}

/** Begins the search of a node whose statistics sum to those at `total`. */
export function startSearch(total: i32): void {
  let squares = 0.0;
  for (let lane = 8; lane < outputsEnd; lane += 8) squares += read(total + lane) * read(total + lane);
  bestMerit = (squares / read(total + weightLane)) * (1.0 + LEAST_GAIN);
  bestSplit = 0;
  sawCut = 0;
}

/** The best split so far as (input << 9 | cut << 1 | missing values go right) + 1, or 0 if none gains. */
export function chosenSplit(): i32 {
  return bestSplit;
}

/** Whether any input so far could be cut at all. */
export function anyCutFits(): i32 {
  return sawCut;
}

// `moved` holds the statistics that change sides: those of the missing values, or zeros.
function tryCuts(input: i32, histogram: i32, last: i32, moved: i32, missingRight: i32): void {
  const step = stride;
  const end = outputsEnd;
  const weight = weightLane;
  const total = histogram + last * step;
  const fewest = minLeaf + read(moved);
  const most = read(total) - minLeaf + read(moved);
  let low = 0;
  let high = last - 1;
  while (low <= high && read(histogram + low * step) < fewest) low++;
  while (low <= high && read(histogram + high * step) > most) high--;
  if (low > high) return;
  sawCut = 1;
  if (isRandom) {
    low += draw(high - low + 1);
    high = low;
  }
  const totalWeight = read(total + weight);
  const movedWeight = read(moved + weight);
  const totalFirst = read(total + 8);
  const movedFirst = read(moved + 8);
  let best = bestMerit;
  let bestCut = -1;
  for (let cut = low; cut <= high; cut++) {
    const bin = histogram + cut * step;
    const leftWeight = read(bin + weight) - movedWeight;
    const rightWeight = totalWeight - leftWeight;
    const first = read(bin + 8) - movedFirst;
    let left = first * first;
    let right = (totalFirst - first) * (totalFirst - first);
    for (let lane = 16; lane < end; lane += 8) {
      const sum = read(bin + lane) - read(moved + lane);
      left += sum * sum;
      right += (read(total + lane) - sum) * (read(total + lane) - sum);
    }
    // The merit is left / leftWeight + right / rightWeight, compared here without a division.
    const product = leftWeight * rightWeight;
    const scaled = left * rightWeight + right * leftWeight;
    if (scaled > best * product && product > 0.0) {
      best = scaled / product;
      bestCut = cut;
    }
  }
  if (bestCut < 0) return;
  const leftRows = read(histogram + bestCut * step);
  // Cuts across empty bins part the rows alike, and the middle one favours neither side.
  let same = bestCut;
  while (same < high && read(histogram + (same + 1) * step) === leftRows) same++;
  // Where the node has no missing value, a later one follows most of the rows.
  const goRight = read(histogram) > 0.0 ? missingRight : 2.0 * leftRows < read(total) ? 1 : 0;
  bestMerit = best;
  bestSplit = ((input << 9) | (((bestCut + same) >> 1) << 1) | goRight) + 1;
}

/** Tries the cuts of one input, whose cumulative histogram runs from the missing values in bin 0 to bin `last`. */
export function searchInput(input: i32, histogram: i32, last: i32, zeros: i32): void {
  tryCuts(input, histogram, last, zeros, 0);
  if (read(histogram) > 0.0) tryCuts(input, histogram, last, histogram, 1);
}
