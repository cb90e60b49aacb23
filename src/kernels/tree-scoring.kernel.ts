// Sends rows down trees. A row is two bytes for each input: its bin with a missing value as 0, and with one as 255.
// A node is two whole numbers: (which byte << 8 | cut), and the address of its left child, which the right one follows.
// A leaf has the cut 255 and is its own child, so a row that has arrived stays, and no step needs a branch.
import { binOf } from './binning.js';
import { read, readByte, readWhole, write, writeByte } from './lanes.js';

/** Writes one input's two bytes in each of `rows` rows, which are `stride` bytes apart. */
export function binInput(out: i32, stride: i32, values: i32, rows: i32, cuts: i32, count: i32): void {
  for (let row = 0; row < rows; row++) {
    const bin = binOf(read(values + 8 * row), cuts, count);
    writeByte(out + row * stride, bin);
    writeByte(out + row * stride + 1, bin === 0 ? 255 : bin);
  }
}

/**
 * Adds to each row's `width` scores those of its leaf in every tree. Children's addresses count from `nodes`, and a
 * node's values lie `width` times as far into `values`. Four rows descend together, as each waits on its own loads.
 */
export function scoreRows(
  out: i32,
  width: i32,
  bytes: i32,
  stride: i32,
  rows: i32,
  roots: i32,
  trees: i32,
  nodes: i32,
  values: i32,
): void {
  const step = 8 * width;
  for (let tree = 0; tree < trees; tree++) {
    const root = readWhole(roots + 4 * tree);
    const rootTest = readWhole(nodes + root);
    for (let row = 0; row < rows; row += 4) {
      const rowA = bytes + row * stride;
      const rowB = rowA + stride;
      const rowC = rowB + stride;
      const rowD = rowC + stride;
      let a = root;
      let b = root;
      let c = root;
      let d = root;
      let testA = rootTest;
      let testB = rootTest;
      let testC = rootTest;
      let testD = rootTest;
      while ((testA & testB & testC & testD & 255) !== 255) {
        a = readWhole(nodes + a + 4) + ((((testA & 255) - readByte(rowA + (testA >> 8))) >> 31) & 8);
        b = readWhole(nodes + b + 4) + ((((testB & 255) - readByte(rowB + (testB >> 8))) >> 31) & 8);
        c = readWhole(nodes + c + 4) + ((((testC & 255) - readByte(rowC + (testC >> 8))) >> 31) & 8);
        d = readWhole(nodes + d + 4) + ((((testD & 255) - readByte(rowD + (testD >> 8))) >> 31) & 8);
        testA = readWhole(nodes + a);
        testB = readWhole(nodes + b);
        testC = readWhole(nodes + c);
        testD = readWhole(nodes + d);
      }
      for (let lane = 0; lane < step; lane += 8) {
        const at = out + row * step + lane;
        write(at, read(at) + read(values + a * width + lane));
        write(at + step, read(at + step) + read(values + b * width + lane));
        write(at + 2 * step, read(at + 2 * step) + read(values + c * width + lane));
        write(at + 3 * step, read(at + 3 * step) + read(values + d * width + lane));
      }
    }
  }
}
