// Grows one tree, depth first. A node's rows are a run of a list of row numbers, which each split parts in two.
// Rows outside the tree's sample ride along in a second run, so that every row ends in its leaf.
import { readByte, readWhole, writeWhole } from './lanes.js';
import { addRows, addRowsToFour, clear, cumulate, subtract } from './tree-histograms.js';
import { anyCutFits, chosenSplit, draw, searchInput, startSearch } from './tree-splits.js';

let bins = 0;
let rowCount = 0;
let inputCount = 0;
let binStarts = 0;
let order = 0;
let statistics = 0;
let stride = 0;
let histograms = 0;
let zeros = 0;
let spare = 0;
let drawnCount = 0;
let drawsPerTree = 0;
let mostDepth = 0;
let fewestToSplit = 0;
let nextNode = 0;
let nextLeaf = 0;

// A node whose drawn inputs cannot be cut draws others, this many times in all.
const MOST_DRAWS = 4;

/** Sets the binned inputs, each a column of `rows` bytes. `starts` has each one's first bin, and then the total. */
export function useInputs(binsAt: i32, rows: i32, inputs: i32, starts: i32, orderAt: i32): void {
  bins = binsAt;
  rowCount = rows;
  inputCount = inputs;
  binStarts = starts;
  order = orderAt;
}

/** Sets the rows' statistics and the working memory: histograms, one bin of zeros, and a spare list of rows. */
export function useMemory(statisticsAt: i32, bytes: i32, histogramsAt: i32, zerosAt: i32, spareAt: i32): void {
  statistics = statisticsAt;
  stride = bytes;
  histograms = histogramsAt;
  zeros = zerosAt;
  spare = spareAt;
}

/** Sets how many inputs are drawn, whether once for the tree or at each node, and when a node becomes a leaf. */
export function useLimits(drawn: i32, perTree: i32, depth: i32, minLeaf: i32): void {
  drawnCount = drawn;
  drawsPerTree = perTree;
  mostDepth = depth;
  fewestToSplit = 2 * minLeaf;
}

function inputAt(place: i32): i32 {
  return readWhole(order + 4 * place);
}

function offsetOf(input: i32): i32 {
  return stride * readWhole(binStarts + 4 * input);
}

function sizeOf(input: i32): i32 {
  return offsetOf(input + 1) - offsetOf(input);
}

function drawInputs(first: i32, end: i32): void {
  for (let place = first; place < end; place++) {
    const other = place + draw(inputCount - place);
    const held = inputAt(other);
    writeWhole(order + 4 * other, inputAt(place));
    writeWhole(order + 4 * place, held);
  }
}

function buildHistograms(base: i32, first: i32, end: i32, from: i32, to: i32): void {
  for (let place = first; place < end; place++) clear(base + offsetOf(inputAt(place)), sizeOf(inputAt(place)));
  let next = first;
  for (; stride === 16 && next + 4 <= end; next += 4) {
    const a = inputAt(next);
    const b = inputAt(next + 1);
    const c = inputAt(next + 2);
    const d = inputAt(next + 3);
    // biome-ignore format: an input to a line
    addRowsToFour(
      base + offsetOf(a), bins + a * rowCount,
      base + offsetOf(b), bins + b * rowCount,
      base + offsetOf(c), bins + c * rowCount,
      base + offsetOf(d), bins + d * rowCount,
      statistics, from, to,
    );
  }
  for (; next < end; next++)
    addRows(base + offsetOf(inputAt(next)), bins + inputAt(next) * rowCount, statistics, stride, from, to);
  for (let place = first; place < end; place++)
    cumulate(base + offsetOf(inputAt(place)), sizeOf(inputAt(place)), stride);
}

function searchInputs(base: i32, first: i32, end: i32): void {
  if (first === 0) startSearch(base + offsetOf(inputAt(0) + 1) - stride);
  for (let place = first; place < end; place++) {
    const input = inputAt(place);
    const last = readWhole(binStarts + 4 * input + 4) - readWhole(binStarts + 4 * input) - 1;
    searchInput(input, base + offsetOf(input), last, zeros);
  }
}

function findSplit(base: i32, from: i32, to: i32): i32 {
  if (drawsPerTree) {
    searchInputs(base, 0, drawnCount);
    return chosenSplit();
  }
  for (let first = 0; first < inputCount && first < MOST_DRAWS * drawnCount; first += drawnCount) {
    let end = first + drawnCount;
    if (end > inputCount) end = inputCount;
    drawInputs(first, end);
    buildHistograms(base, first, end, from, to);
    searchInputs(base, first, end);
    if (anyCutFits()) break;
  }
  return chosenSplit();
}

// Keeps the order of each side, and returns where the right one starts.
function partition(split: i32, from: i32, to: i32): i32 {
  const column = bins + (split >> 9) * rowCount;
  // Taking 1 from a byte turns the missing values' 0 into 255.
  const shift = split & 1;
  const cut = ((split >> 1) & 255) - shift;
  const held = spare;
  let left = from;
  let right = held;
  for (let at = from; at < to; at += 4) {
    const row = readWhole(at);
    const goesRight = ((cut - ((readByte(column + row) - shift) & 255)) >> 31) & 4;
    writeWhole(left, row);
    writeWhole(right, row);
    left += 4 - goesRight;
    right += goesRight;
  }
  for (let at = held; at < right; at += 4) writeWhole(left + at - held, readWhole(at));
  return left;
}

function canSplit(from: i32, to: i32, depth: i32): i32 {
  return depth < mostDepth && to - from >= 4 * fewestToSplit && inputCount > 0 ? 1 : 0;
}

function growNode(from: i32, to: i32, restFrom: i32, restTo: i32, depth: i32, base: i32): void {
  const split = canSplit(from, to, depth) ? findSplit(base, from, to) : 0;
  writeWhole(nextNode, split);
  nextNode += 4;
  if (split === 0) {
    writeWhole(nextLeaf, from);
    writeWhole(nextLeaf + 4, to);
    writeWhole(nextLeaf + 8, restFrom);
    writeWhole(nextLeaf + 12, restTo);
    nextLeaf += 16;
    return;
  }
  const middle = partition(split - 1, from, to);
  const restMiddle = partition(split - 1, restFrom, restTo);
  let leftBase = base;
  let rightBase = base;
  if (drawsPerTree && (canSplit(from, middle, depth + 1) || canSplit(middle, to, depth + 1))) {
    // Only the smaller child's rows are counted. Its histograms take the next depth's place, and its sibling's the parent's.
    const smaller = histograms + (depth + 1) * offsetOf(inputCount);
    if (middle - from < to - middle) {
      leftBase = smaller;
      buildHistograms(smaller, 0, drawnCount, from, middle);
    } else {
      rightBase = smaller;
      buildHistograms(smaller, 0, drawnCount, middle, to);
    }
    for (let place = 0; place < drawnCount; place++) {
      const input = inputAt(place);
      subtract(base + offsetOf(input), smaller + offsetOf(input), sizeOf(input));
    }
  }
  growNode(from, middle, restFrom, restMiddle, depth + 1, leftBase);
  growNode(middle, to, restMiddle, restTo, depth + 1, rightBase);
}

/**
 * Grows a tree on `sampled` rows drawn from the first `eligible` of `pool`; its rows up to `carried` ride along.
 * It writes the splits in preorder, with 0 for a leaf, and each leaf's two runs of `rows`. Returns the count of leaves.
 */
export function growTree(
  pool: i32,
  eligible: i32,
  sampled: i32,
  carried: i32,
  rows: i32,
  nodes: i32,
  leaves: i32,
): i32 {
  const end = rows + 4 * sampled;
  let inside = rows;
  let outside = end;
  // Knuth's selection sampling keeps the rows in order, which the cache likes.
  for (let index = 0; index < eligible || index < carried; index++) {
    const wanted = (end - inside) >> 2;
    const taken = index >= eligible ? 0 : sampled === eligible ? 4 : ((draw(eligible - index) - wanted) >> 31) & 4;
    writeWhole(outside + ((inside - outside) & -(taken >> 2)), readWhole(pool + 4 * index));
    inside += taken;
    outside += 4 - taken;
  }
  if (drawsPerTree) {
    if (drawnCount < inputCount) drawInputs(0, drawnCount);
    buildHistograms(histograms, 0, drawnCount, rows, end);
  }
  nextNode = nodes;
  nextLeaf = leaves;
  growNode(rows, end, end, carried > 0 ? outside : end, 0, histograms);
  return (nextLeaf - leaves) >> 4;
}
