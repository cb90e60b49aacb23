import { add, loadPair, loadSplat, mul, read, splat, sub, sumLanes, write } from './lanes.js';

/**
 * For each of `count` unpadded columns of `height` bytes, less its first value so that an offset costs no digits,
 * writes three numbers, `outStep` bytes after the last three: its sum, its sum of squares, and its inner product with
 * `direction`.
 */
export function shiftedMoments(out: i32, outStep: i32, x: i32, count: i32, height: i32, direction: i32): void {
  const paired = height & ~31;
  for (let j = 0; j < count; j++) {
    const column = x + j * height;
    const shift = loadSplat(column);
    let sums = splat(0.0);
    let squares = sums;
    let products = sums;
    for (let row = 0; row < paired; row += 32) {
      const upper = sub(loadPair(column + row), shift);
      const lower = sub(loadPair(column + row + 16), shift);
      sums = add(sums, add(upper, lower));
      squares = add(squares, add(mul(upper, upper), mul(lower, lower)));
      products = add(products, add(mul(upper, loadPair(direction + row)), mul(lower, loadPair(direction + row + 16))));
    }
    let sum = sumLanes(sums);
    let square = sumLanes(squares);
    let product = sumLanes(products);
    for (let row = paired; row < height; row += 8) {
      const value = read(column + row) - read(column);
      sum += value;
      square += value * value;
      product += value * read(direction + row);
    }
    write(out + j * outStep, sum);
    write(out + j * outStep + 8, square);
    write(out + j * outStep + 16, product);
  }
}
