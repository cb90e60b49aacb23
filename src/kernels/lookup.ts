// A first layer by table look-up. A table has an entry of eight hidden units for each combination of a few inputs'
// levels. `entries` holds, for each pair of rows and each table, the two rows' byte offsets into the tables.
// A unit's output is 1 - gain / (1 + e^(gain x its input sum)). An entry holds its inputs' factor of that exponential,
// so a row needs no exponential of its own.
import { addProduct, exp } from './elementary.js';
import { add, div, highLanes, loadPair, loadSplat, lowLanes, mul, readWhole, splat, storePair, sub } from './lanes.js';

/** Gives a table one more input: a copy of its `bytes` for each level, times that level's factor. */
export function extendTable(table: i32, bytes: i32, weights: i32, levels: i32, levelCount: i32): void {
  for (let level = levelCount - 1; level >= 0; level--) {
    const value = loadSplat(levels + 8 * level);
    for (let lane = 0; lane < 64; lane += 16) {
      const factor = exp(mul(value, loadPair(weights + lane)));
      for (let at = table + lane; at < table + bytes; at += 64)
        storePair(at + level * bytes, mul(factor, loadPair(at)));
    }
  }
}

/** The reverse, for a table of slopes: writes the last input's gradient, and sums that input's copies into the first. */
export function foldTable(table: i32, bytes: i32, gradient: i32, levels: i32, levelCount: i32): void {
  for (let lane = 0; lane < 64; lane += 32) {
    let upper = splat(0.0);
    let lower = upper;
    for (let level = 0; level < levelCount; level++) {
      let first = splat(0.0);
      let second = first;
      for (let at = table + lane, from = at + level * bytes; at < table + bytes; at += 64, from += 64) {
        const a = loadPair(from);
        const b = loadPair(from + 16);
        first = add(first, a);
        second = add(second, b);
        if (level === 0) continue;
        storePair(at, add(loadPair(at), a));
        storePair(at + 16, add(loadPair(at + 16), b));
      }
      upper = addProduct(upper, first, loadSplat(levels + 8 * level));
      lower = addProduct(lower, second, loadSplat(levels + 8 * level));
    }
    storePair(gradient + lane, upper);
    storePair(gradient + lane + 16, lower);
  }
}

/** Writes eight units' outputs for a batch, from the product of each row's entries. */
export function lookUpOutputs(units: i32, height: i32, tables: i32, entries: i32, tableCount: i32, gain: f64): void {
  const one = splat(1.0);
  const gains = splat(gain);
  for (let row = 0, at = entries; row < height; row += 16) {
    let a0 = one;
    let a1 = one;
    let a2 = one;
    let a3 = one;
    let b0 = one;
    let b1 = one;
    let b2 = one;
    let b3 = one;
    for (const end = at + 8 * tableCount; at < end; at += 8) {
      const a = tables + readWhole(at);
      const b = tables + readWhole(at + 4);
      a0 = mul(a0, loadPair(a));
      a1 = mul(a1, loadPair(a + 16));
      a2 = mul(a2, loadPair(a + 32));
      a3 = mul(a3, loadPair(a + 48));
      b0 = mul(b0, loadPair(b));
      b1 = mul(b1, loadPair(b + 16));
      b2 = mul(b2, loadPair(b + 32));
      b3 = mul(b3, loadPair(b + 48));
    }
    const out = units + row;
    storePair(out, sub(one, div(gains, add(one, lowLanes(a0, b0)))));
    storePair(out + height, sub(one, div(gains, add(one, highLanes(a0, b0)))));
    storePair(out + 2 * height, sub(one, div(gains, add(one, lowLanes(a1, b1)))));
    storePair(out + 3 * height, sub(one, div(gains, add(one, highLanes(a1, b1)))));
    storePair(out + 4 * height, sub(one, div(gains, add(one, lowLanes(a2, b2)))));
    storePair(out + 5 * height, sub(one, div(gains, add(one, highLanes(a2, b2)))));
    storePair(out + 6 * height, sub(one, div(gains, add(one, lowLanes(a3, b3)))));
    storePair(out + 7 * height, sub(one, div(gains, add(one, highLanes(a3, b3)))));
  }
}

/** Adds each row's eight values to each of its entries. */
export function addToEntries(units: i32, height: i32, tables: i32, entries: i32, tableCount: i32): void {
  for (let row = 0, at = entries; row < height; row += 16) {
    const from = units + row;
    const a0 = lowLanes(loadPair(from), loadPair(from + height));
    const b0 = highLanes(loadPair(from), loadPair(from + height));
    const a1 = lowLanes(loadPair(from + 2 * height), loadPair(from + 3 * height));
    const b1 = highLanes(loadPair(from + 2 * height), loadPair(from + 3 * height));
    const a2 = lowLanes(loadPair(from + 4 * height), loadPair(from + 5 * height));
    const b2 = highLanes(loadPair(from + 4 * height), loadPair(from + 5 * height));
    const a3 = lowLanes(loadPair(from + 6 * height), loadPair(from + 7 * height));
    const b3 = highLanes(loadPair(from + 6 * height), loadPair(from + 7 * height));
    for (const end = at + 8 * tableCount; at < end; at += 8) {
      const a = tables + readWhole(at);
      const b = tables + readWhole(at + 4);
      storePair(a, add(loadPair(a), a0));
      storePair(a + 16, add(loadPair(a + 16), a1));
      storePair(a + 32, add(loadPair(a + 32), a2));
      storePair(a + 48, add(loadPair(a + 48), a3));
      storePair(b, add(loadPair(b), b0));
      storePair(b + 16, add(loadPair(b + 16), b1));
      storePair(b + 32, add(loadPair(b + 32), b2));
      storePair(b + 48, add(loadPair(b + 48), b3));
    }
  }
}
