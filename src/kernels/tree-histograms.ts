// Histograms of a node's rows. A row's statistics, and so a bin's, are `stride` bytes that start with the count.
import { add, loadPair, readByte, readWhole, splat, storePair, sub } from './lanes.js';

/** Adds the rows listed from address `from` up to `to` into the histogram of one input's `bins`. */
export function addRows(histogram: i32, bins: i32, statistics: i32, stride: i32, from: i32, to: i32): void {
  for (let at = from; at < to; at += 4) {
    const row = readWhole(at);
    const bin = histogram + stride * readByte(bins + row);
    const source = statistics + stride * row;
    storePair(bin, add(loadPair(bin), loadPair(source)));
    for (let lane = 16; lane < stride; lane += 16)
      storePair(bin + lane, add(loadPair(bin + lane), loadPair(source + lane)));
  }
}

/** The same for four inputs at once, where the statistics are one pair. Each row is then fetched a quarter as often. */
export function addRowsToFour(
  histogramA: i32,
  binsA: i32,
  histogramB: i32,
  binsB: i32,
  histogramC: i32,
  binsC: i32,
  histogramD: i32,
  binsD: i32,
  statistics: i32,
  from: i32,
  to: i32,
): void {
  for (let at = from; at < to; at += 4) {
    const row = readWhole(at);
    const pair = loadPair(statistics + (row << 4));
    const a = histogramA + (readByte(binsA + row) << 4);
    const b = histogramB + (readByte(binsB + row) << 4);
    const c = histogramC + (readByte(binsC + row) << 4);
    const d = histogramD + (readByte(binsD + row) << 4);
    storePair(a, add(loadPair(a), pair));
    storePair(b, add(loadPair(b), pair));
    storePair(c, add(loadPair(c), pair));
    storePair(d, add(loadPair(d), pair));
  }
}

/** Empties `size` bytes of a histogram. */
export function clear(histogram: i32, size: i32): void {
  const zeros = splat(0.0);
  for (let at = histogram; at < histogram + size; at += 16) storePair(at, zeros);
}

/** Turns each bin into the sum of the bins up to it, which is the left side of a cut there. */
export function cumulate(histogram: i32, size: i32, stride: i32): void {
  for (let lane = 0; lane < stride; lane += 16) {
    let total = splat(0.0);
    for (let at = histogram + lane; at < histogram + size; at += stride) {
      total = add(total, loadPair(at));
      storePair(at, total);
    }
  }
}

/** Takes a child's histogram from its parent's, which leaves the sibling's. */
export function subtract(parent: i32, child: i32, size: i32): void {
  for (let at = 0; at < size; at += 16) storePair(parent + at, sub(loadPair(parent + at), loadPair(child + at)));
}
