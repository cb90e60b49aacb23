// A first layer by table look-up. A table has an entry of eight hidden units for each combination of a few inputs'
// levels. `entries` holds, for each pair of rows and each table, the two rows' byte offsets into the tables.
import { add, highLanes, loadPair, lowLanes, readWhole, splat, storePair } from './lanes.js';

/** Writes eight units' input sums for a batch: each row's entries, added up. */
export function sumEntries(units: i32, height: i32, tables: i32, entries: i32, tableCount: i32): void {
  for (let row = 0, at = entries; row < height; row += 16) {
    let a0 = splat(0.0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    for (const end = at + 8 * tableCount; at < end; at += 8) {
      const a = tables + readWhole(at);
      const b = tables + readWhole(at + 4);
      a0 = add(a0, loadPair(a));
      a1 = add(a1, loadPair(a + 16));
      a2 = add(a2, loadPair(a + 32));
      a3 = add(a3, loadPair(a + 48));
      b0 = add(b0, loadPair(b));
      b1 = add(b1, loadPair(b + 16));
      b2 = add(b2, loadPair(b + 32));
      b3 = add(b3, loadPair(b + 48));
    }
    const out = units + row;
    storePair(out, lowLanes(a0, b0));
    storePair(out + height, highLanes(a0, b0));
    storePair(out + 2 * height, lowLanes(a1, b1));
    storePair(out + 3 * height, highLanes(a1, b1));
    storePair(out + 4 * height, lowLanes(a2, b2));
    storePair(out + 5 * height, highLanes(a2, b2));
    storePair(out + 6 * height, lowLanes(a3, b3));
    storePair(out + 7 * height, highLanes(a3, b3));
  }
}

/** The reverse: adds each row's eight values to each of its entries. */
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
