// A network's outputs, loss and gradient for one batch of rows. The weights' layout is explained in network/network.ts.
// `x` is the batch's input columns and `units` its hidden outputs, each ending in a column of ones for the biases.
import { addProduct, exp, log1p, squashSlope } from './elementary.js';
import {
  add,
  div,
  greater,
  highLanes,
  loadPair,
  loadSplat,
  lowLanes,
  magnitude,
  mul,
  read,
  splat,
  storePair,
  sub,
  sumLanes,
  whereLess,
  write,
} from './lanes.js';
import { accumulate, addCombinations, addDots, dot, fill } from './products.js';

export { addToEntries, extendTable, foldTable, lookUpOutputs } from './lookup.js';
export { computeOutputs, respond } from './network-forward.kernel.js';
export { addDots } from './products.js';
export { softmaxLossAndSlopes } from './softmax.js';

/**
 * Replaces each log odds z by the loss's derivative there, and writes e^-|z| to `smalls`. Returns the weighted loss,
 * but for the cross-entropy's terms ln(1 + e^-|z|).
 */
export function lossAndSlopes(
  logOdds: i32,
  outcome: i32,
  rowWeights: i32,
  height: i32,
  squared: i32,
  smalls: i32,
): f64 {
  const zero = splat(0.0);
  const one = splat(1.0);
  let total = zero;
  // Everything comes from e^-|z|, which cannot overflow.
  let at = 0;
  do {
    storePair(smalls + at, exp(sub(zero, magnitude(loadPair(logOdds + at)))));
    at += 16;
  } while (at < height);
  for (let row = 0; row < height; row += 16) {
    const z = loadPair(logOdds + row);
    const y = loadPair(outcome + row);
    const weight = loadPair(rowWeights + row);
    const likelier = div(one, add(one, loadPair(smalls + row)));
    const rarer = mul(loadPair(smalls + row), likelier);
    const error = whereLess(z, zero, sub(rarer, y), sub(sub(one, y), rarer));
    const weighted = mul(weight, error);
    if (squared) {
      total = addProduct(total, weighted, error);
      storePair(logOdds + row, mul(add(weighted, weighted), mul(likelier, rarer)));
    } else {
      total = addProduct(total, weight, sub(greater(z, zero), mul(y, z)));
      storePair(logOdds + row, weighted);
    }
  }
  return sumLanes(total);
}

/** The weighted sum of ln(1 + small). */
export function sumLogs(smalls: i32, rowWeights: i32, height: i32): f64 {
  let total = splat(0.0);
  for (let row = 0; row < height; row += 16)
    total = addProduct(total, loadPair(rowWeights + row), log1p(loadPair(smalls + row)));
  return sumLanes(total);
}

/** The product of 1 + small, less 1, so that one logarithm serves rows of equal weight. It holds 1023 of them. */
export function productExcess(smalls: i32, count: i32): f64 {
  let upper = splat(0.0);
  let lower = upper;
  for (let at = smalls + 8 * count; (at - smalls) & 31; at += 8) write(at, 0.0);
  for (let at = smalls; at < smalls + 8 * count; at += 32) {
    upper = addProduct(loadPair(at), upper, add(splat(1.0), loadPair(at)));
    lower = addProduct(loadPair(at + 16), lower, add(splat(1.0), loadPair(at + 16)));
  }
  const both = addProduct(add(upper, lower), upper, lower);
  return sumLanes(both) + 0.5 * sumLanes(mul(lowLanes(both, both), highLanes(both, both)));
}

/**
 * Takes the derivatives by the logits from `slopes`. Adds the output weights' part to `gradient`, and replaces each
 * hidden unit's output by the derivative by its input sum. With several outputs, `scratch` holds a column for each unit.
 */
export function propagate(
  units: i32,
  hidden: i32,
  height: i32,
  gain: f64,
  outputWeights: i32,
  slopes: i32,
  gradient: i32,
  outputs: i32,
  scratch: i32,
): void {
  const lift = splat(gain - 1.0);
  if (outputs > 1) {
    const step = 8 * (hidden + 1);
    addDots(gradient, step, slopes, height, outputs, units, height, hidden + 1, height);
    fill(scratch, 0.0, hidden * height);
    addCombinations(scratch, height, hidden, outputWeights, 8, step, slopes, height, outputs, height);
    for (let at = 0; at < hidden * height; at += 16)
      storePair(units + at, mul(loadPair(scratch + at), squashSlope(loadPair(units + at), lift)));
    return;
  }
  // One output needs no scratch, and one sweep does all.
  for (let h = 0; h < hidden; h++) {
    const weight = loadSplat(outputWeights + 8 * h);
    let upper = splat(0.0);
    let lower = upper;
    let at = units + h * height;
    let from = slopes;
    do {
      const a = loadPair(at);
      const b = loadPair(at + 16);
      const first = loadPair(from);
      const second = loadPair(from + 16);
      upper = addProduct(upper, first, a);
      lower = addProduct(lower, second, b);
      storePair(at, mul(mul(weight, first), squashSlope(a, lift)));
      storePair(at + 16, mul(mul(weight, second), squashSlope(b, lift)));
      at += 32;
      from += 32;
    } while (from < slopes + height);
    accumulate(gradient + 8 * h, add(upper, lower));
  }
  write(gradient + 8 * hidden, read(gradient + 8 * hidden) + dot(slopes, units + hidden * height, height));
}
