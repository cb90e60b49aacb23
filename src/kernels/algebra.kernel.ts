// Dense linear algebra. A square matrix here has `size` columns, each padded with zeros to `stride` bytes.
import { loadPair, mul, read, storePair, write } from './lanes.js';
import { addCombinations, addMultiple, dot, fill, writeMultiple } from './products.js';

export { addCombinations, addDots, dot } from './products.js';

/** Writes column `x` times column `factors`, row by row. */
export function multiplyRows(out: i32, x: i32, factors: i32, height: i32): void {
  for (let row = 0; row < height; row += 16) storePair(out + row, mul(loadPair(x + row), loadPair(factors + row)));
}

/** Multiplies a column by one number. */
export function scale(x: i32, factor: f64, height: i32): void {
  writeMultiple(x, factor, x, height);
}

/**
 * Replaces the lower triangle of a positive semidefinite matrix by L, where L L' is the matrix, and returns its rank.
 * A column that the earlier ones explain but for `tolerance` of its diagonal becomes 0. `scratch` holds one column.
 */
export function cholesky(matrix: i32, size: i32, stride: i32, tolerance: f64, scratch: i32): i32 {
  let rank = 0;
  for (let j = 0; j < size; j++) {
    const column = matrix + j * stride;
    const diagonal = read(column + 8 * j);
    const top = 8 * (j & ~3);
    for (let k = 0; k < j; k++) write(scratch + 8 * k, -read(matrix + k * stride + 8 * j));
    addCombinations(column + top, 0, 1, scratch, 0, 8, matrix + top, stride, j, stride - top);
    const pivot = read(column + 8 * j);
    if (pivot > tolerance * diagonal && pivot > 0.0) {
      for (let i = 0; i < j; i++) write(column + 8 * i, 0.0);
      scale(column + top, 1.0 / Math.sqrt(pivot), stride - top);
      rank++;
    } else {
      fill(column, 0.0, stride);
    }
  }
  return rank;
}

/** Replaces b by the solution of L x = b, with 0 for the columns that `cholesky` dropped. */
export function solveLower(factor: i32, size: i32, stride: i32, b: i32): void {
  for (let j = 0; j < size; j++) {
    const column = factor + j * stride;
    const pivot = read(column + 8 * j);
    const value = pivot > 0.0 ? read(b + 8 * j) / pivot : 0.0;
    const top = 8 * (j & ~3);
    addMultiple(b + top, -value, column + top, stride - top);
    write(b + 8 * j, value);
  }
}

/** Replaces b by the solution of L' x = b, with 0 for the columns that `cholesky` dropped. */
export function solveUpper(factor: i32, size: i32, stride: i32, b: i32): void {
  for (let j = size - 1; j >= 0; j--) {
    const column = factor + j * stride;
    const pivot = read(column + 8 * j);
    const target = read(b + 8 * j);
    const top = 8 * (j & ~3);
    write(b + 8 * j, 0.0);
    if (pivot > 0.0) write(b + 8 * j, (target - dot(column + top, b + top, stride - top)) / pivot);
  }
}
