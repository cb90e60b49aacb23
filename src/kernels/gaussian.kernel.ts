import { addProduct, exp } from './elementary.js';
import { loadPair, mul, splat, sub, sumLanes } from './lanes.js';

/** The sum of weight x e^(shift - ((x - t) x scale)²) over `length` bytes of points, rounded up to a pair. */
export function sumGaussians(x: i32, weights: i32, length: i32, t: f64, scale: f64, shift: f64): f64 {
  const center = splat(t);
  const scales = splat(scale);
  const shifts = splat(shift);
  let total = splat(0.0);
  for (let at = 0; at < length; at += 16) {
    const u = mul(sub(loadPair(x + at), center), scales);
    total = addProduct(total, loadPair(weights + at), exp(sub(shifts, mul(u, u))));
  }
  return sumLanes(total);
}
