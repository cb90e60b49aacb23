// What forests and boosted trees are trained with. Outputs are columns of `height` bytes, one after another.
import { binOf } from './binning.js';
import { addProduct, exp } from './elementary.js';
import {
  add,
  div,
  greater,
  loadPair,
  loadSplat,
  mul,
  read,
  readWhole,
  splat,
  storePair,
  sub,
  sumLanes,
  whereLess,
  write,
  writeByte,
} from './lanes.js';

export { growTree, useInputs, useLimits, useMemory } from './tree-growth.js';
export { useSplits } from './tree-splits.js';

/** Writes the bins of `rows` values. */
export function binColumn(out: i32, values: i32, rows: i32, cuts: i32, count: i32): void {
  for (let row = 0; row < rows; row++) writeByte(out + row, binOf(read(values + 8 * row), cuts, count));
}

/** Copies a column into one lane of the rows' statistics. */
export function setLane(lane: i32, stride: i32, column: i32, rows: i32): void {
  for (let row = 0; row < rows; row++) write(lane + row * stride, read(column + 8 * row));
}

/** Writes for each leaf, `step` bytes apart, rate x its sum of numerators / (penalty + its sum of denominators). */
export function fitLeaves(
  out: i32,
  step: i32,
  leaves: i32,
  count: i32,
  numerators: i32,
  denominators: i32,
  penalty: f64,
  rate: f64,
): void {
  for (let leaf = 0; leaf < count; leaf++) {
    const end = readWhole(leaves + 16 * leaf + 4);
    let above = 0.0;
    let below = penalty;
    for (let at = readWhole(leaves + 16 * leaf); at < end; at += 4) {
      const offset = readWhole(at) << 3;
      above += read(numerators + offset);
      below += read(denominators + offset);
    }
    write(out + leaf * step, below > 0.0 ? (rate * above) / below : 0.0);
  }
}

/** Adds each leaf's value to the scores of its rows, both those sampled and the rest. */
export function addLeaves(scores: i32, values: i32, step: i32, leaves: i32, count: i32): void {
  for (let run = 0; run < 2 * count; run++) {
    const value = read(values + (run >> 1) * step);
    const end = readWhole(leaves + 8 * run + 4);
    for (let at = readWhole(leaves + 8 * run); at < end; at += 4) {
      const score = scores + (readWhole(at) << 3);
      write(score, read(score) + value);
    }
  }
}

/**
 * Writes each row's residual and curvature under the cumulative logit model, in which the log odds of a class above k
 * are the score plus intercept k. `steps` receives the Newton step of each intercept.
 */
export function cumulativeResiduals(
  residuals: i32,
  curvatures: i32,
  scores: i32,
  outcome: i32,
  weights: i32,
  height: i32,
  intercepts: i32,
  count: i32,
  steps: i32,
): void {
  const zeros = splat(0.0);
  const ones = splat(1.0);
  for (let k = 0; k < count; k++) {
    const negated = sub(zeros, loadSplat(intercepts + 8 * k));
    const grade = splat(k);
    const kept = k === 0 ? zeros : ones;
    let residualSum = zeros;
    let curvatureSum = zeros;
    for (let row = 0; row < height; row += 16) {
      const probability = div(ones, add(ones, exp(sub(negated, loadPair(scores + row)))));
      const weight = loadPair(weights + row);
      const residual = mul(weight, sub(whereLess(grade, loadPair(outcome + row), ones, zeros), probability));
      const curvature = mul(weight, mul(probability, sub(ones, probability)));
      storePair(residuals + row, addProduct(residual, kept, loadPair(residuals + row)));
      storePair(curvatures + row, addProduct(curvature, kept, loadPair(curvatures + row)));
      residualSum = add(residualSum, residual);
      curvatureSum = add(curvatureSum, curvature);
    }
    write(steps + 8 * k, sumLanes(residualSum) / (1.0 + sumLanes(curvatureSum)));
  }
}

/** Writes each row's residual and curvature for each of `count` classes under the softmax model. */
export function softmaxResiduals(
  residuals: i32,
  curvatures: i32,
  scores: i32,
  outcome: i32,
  weights: i32,
  height: i32,
  intercepts: i32,
  count: i32,
): void {
  const zeros = splat(0.0);
  const ones = splat(1.0);
  for (let row = 0; row < height; row += 16) {
    let top = splat(-Infinity);
    for (let k = 0; k < count; k++) top = greater(top, loadPair(scores + k * height + row));
    let total = zeros;
    for (let k = 0; k < count; k++) {
      const power = exp(add(sub(loadPair(scores + k * height + row), top), loadSplat(intercepts + 8 * k)));
      storePair(residuals + k * height + row, power);
      total = add(total, power);
    }
    const weight = loadPair(weights + row);
    for (let k = 0; k < count; k++) {
      const at = k * height + row;
      const probability = div(loadPair(residuals + at), total);
      const gap = sub(loadPair(outcome + row), splat(k));
      storePair(residuals + at, mul(weight, sub(whereLess(mul(gap, gap), ones, ones, zeros), probability)));
      storePair(curvatures + at, mul(weight, mul(probability, sub(ones, probability))));
    }
  }
}
