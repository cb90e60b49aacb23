// The logistic loss, and coordinate descent for the lasso (Friedman, Hastie and Tibshirani 2010). `slope` and
// `curvature` hold the derivatives by each row's linear predictor, and `list` the columns to work on, as 32-bit numbers.
import { addProduct, exp, log1p } from './elementary.js';
import {
  add,
  div,
  greater,
  loadPair,
  magnitude,
  mul,
  read,
  readWhole,
  splat,
  storePair,
  sub,
  sumLanes,
  whereLess,
  write,
} from './lanes.js';
import { addMultiple, dot } from './products.js';

export { addDots } from './products.js';

/** The negative log likelihood of outcomes 0 and 1. It replaces the log odds by the slopes, and writes the curvatures. */
export function binomialLoss(logOdds: i32, outcome: i32, weights: i32, curvature: i32, height: i32): f64 {
  const zero = splat(0.0);
  const one = splat(1.0);
  // Two short loops keep the processor busier than one long one.
  for (let row = 0; row < height; row += 16)
    storePair(curvature + row, exp(sub(zero, magnitude(loadPair(logOdds + row)))));
  let total = zero;
  for (let row = 0; row < height; row += 16) {
    const z = loadPair(logOdds + row);
    const y = loadPair(outcome + row);
    const weight = loadPair(weights + row);
    const small = loadPair(curvature + row);
    const rarer = div(small, add(one, small));
    total = addProduct(total, weight, add(sub(greater(z, zero), mul(y, z)), log1p(small)));
    storePair(logOdds + row, mul(weight, whereLess(z, zero, sub(rarer, y), sub(sub(one, y), rarer))));
    storePair(curvature + row, mul(mul(weight, rarer), sub(one, rarer)));
  }
  return sumLanes(total);
}

function weightedSquare(column: i32, curvature: i32, height: i32): f64 {
  let upper = splat(0.0);
  let lower = splat(0.0);
  for (let row = 0; row < height; row += 32) {
    const first = loadPair(column + row);
    const second = loadPair(column + row + 16);
    upper = addProduct(upper, mul(first, first), loadPair(curvature + row));
    lower = addProduct(lower, mul(second, second), loadPair(curvature + row + 16));
  }
  return sumLanes(add(upper, lower));
}

function moveSlope(slope: i32, change: f64, column: i32, curvature: i32, height: i32): void {
  const changes = splat(change);
  for (let row = 0; row < height; row += 32) {
    const first = mul(loadPair(column + row), loadPair(curvature + row));
    const second = mul(loadPair(column + row + 16), loadPair(curvature + row + 16));
    storePair(slope + row, addProduct(loadPair(slope + row), changes, first));
    storePair(slope + row + 16, addProduct(loadPair(slope + row + 16), changes, second));
  }
}

/**
 * Minimises over each listed column's weight in turn, or with `activeOnly` over those that are not 0. A column's
 * penalty is lasso x unit x |weight| + ridge / 2 x weight². `squares` keeps the columns' weighted squares, and must be
 * 0 where not yet known. Returns the greatest square x change².
 */
export function sweep(
  x: i32,
  height: i32,
  list: i32,
  count: i32,
  activeOnly: i32,
  weights: i32,
  slope: i32,
  curvature: i32,
  squares: i32,
  units: i32,
  ridges: i32,
  lasso: f64,
): f64 {
  let greatest: f64 = 0.0;
  for (let k = 0; k < count; k++) {
    const j = readWhole(list + 4 * k);
    const old = read(weights + 8 * j);
    if (activeOnly !== 0 && old === 0.0) continue;
    const column = x + j * height;
    const gradient = dot(column, slope, height);
    const threshold = lasso * read(units + 8 * j);
    if (old === 0.0 && Math.abs(gradient) <= threshold) continue;
    if (read(squares + 8 * j) === 0.0) write(squares + 8 * j, weightedSquare(column, curvature, height));
    const square = read(squares + 8 * j);
    if (!(square > 0.0)) continue;
    const free = square * old - gradient;
    const shrunk = free > threshold ? free - threshold : free < -threshold ? free + threshold : 0.0;
    const weight = shrunk / (square + read(ridges + 8 * j));
    const change = weight - old;
    write(weights + 8 * j, weight);
    moveSlope(slope, change, column, curvature, height);
    greatest = Math.max(greatest, square * change * change);
  }
  return greatest;
}

/** Adds the listed columns, times their weights, to `out`. */
export function addListed(out: i32, x: i32, height: i32, list: i32, count: i32, weights: i32): void {
  for (let k = 0; k < count; k++) {
    const j = readWhole(list + 4 * k);
    if (read(weights + 8 * j) !== 0.0) addMultiple(out, read(weights + 8 * j), x + j * height, height);
  }
}
