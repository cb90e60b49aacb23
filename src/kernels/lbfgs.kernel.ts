// The vector arithmetic of L-BFGS. The last steps and gradient changes lie in rings of `slots` columns, the latest in
// slot `newest`; `curvatures` has their inner products.
import { loadPair, read, storePair, sub, write } from './lanes.js';
import { addMultiple, dot, writeMultiple } from './products.js';

/**
 * Writes the direction that the last `count` pairs imply (Nocedal's two loops), and returns the slope along it. With no
 * pair, it is a step of length 1 downhill.
 */
export function findDirection(
  direction: i32,
  gradient: i32,
  height: i32,
  steps: i32,
  changes: i32,
  curvatures: i32,
  slots: i32,
  newest: i32,
  count: i32,
  scratch: i32,
): f64 {
  const length = count > 0 ? 1.0 : Math.sqrt(dot(gradient, gradient, height));
  writeMultiple(direction, length > 0.0 ? -1.0 / length : -1.0, gradient, height);
  for (let age = 0; age < count; age++) {
    const slot = newest - age + (age > newest ? slots : 0);
    const share = dot(steps + slot * height, direction, height) / read(curvatures + 8 * slot);
    write(scratch + 8 * slot, share);
    addMultiple(direction, -share, changes + slot * height, height);
  }
  const latest = changes + newest * height;
  if (count > 0)
    writeMultiple(direction, read(curvatures + 8 * newest) / dot(latest, latest, height), direction, height);
  for (let age = count - 1; age >= 0; age--) {
    const slot = newest - age + (age > newest ? slots : 0);
    const share = dot(changes + slot * height, direction, height) / read(curvatures + 8 * slot);
    addMultiple(direction, read(scratch + 8 * slot) - share, steps + slot * height, height);
  }
  return dot(direction, gradient, height);
}

// Writes next - current, and then replaces current by next.
function advance(difference: i32, current: i32, next: i32, height: i32): void {
  for (let row = 0; row < height; row += 16) {
    const value = loadPair(next + row);
    storePair(difference + row, sub(value, loadPair(current + row)));
    storePair(current + row, value);
  }
}

/** Moves the point and its gradient to the trial's, and writes the pair that makes. Returns whether it curves upwards. */
export function takeStep(
  point: i32,
  gradient: i32,
  trial: i32,
  trialGradient: i32,
  height: i32,
  step: i32,
  change: i32,
  curvature: i32,
): i32 {
  advance(step, point, trial, height);
  advance(change, gradient, trialGradient, height);
  write(curvature, dot(step, change, height));
  return read(curvature) > 1e-10 * dot(change, change, height) ? 1 : 0;
}
