// A network's outputs for one batch of rows, laid out as in network.kernel.ts. A prediction needs no other kernel.
import { squash } from './elementary.js';
import { addCombinations, fill } from './products.js';

/** Writes the hidden units' outputs. The four columns after them are overwritten. */
export function computeOutputs(
  x: i32,
  inputs: i32,
  height: i32,
  weights: i32,
  hidden: i32,
  gain: f64,
  units: i32,
): void {
  fill(units, 0.0, hidden * height);
  addCombinations(units, height, hidden, weights, 8 * (inputs + 1), 8, x, height, inputs + 1, height);
  const end = units + hidden * height;
  for (let at = units; at < end; at += 4 * height) squash(at, at + 4 * height < end ? 4 * height : end - at, gain, end);
}

/** Writes a column of logits for each output, from the hidden units' outputs. */
export function respond(units: i32, hidden: i32, height: i32, outputWeights: i32, logits: i32, outputs: i32): void {
  fill(units + hidden * height, 1.0, height);
  fill(logits, 0.0, outputs * height);
  addCombinations(logits, height, outputs, outputWeights, 8 * (hidden + 1), 8, units, height, hidden + 1, height);
}
