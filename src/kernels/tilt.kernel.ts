// Sums weighted by an exponential, as the Weibull likelihood needs at each trial of its shape.
import { addProduct, exp } from './elementary.js';
import { add, loadPair, mul, splat, sub, sumLanes, write } from './lanes.js';

/** With y = value - top and w = e^(tilt y), writes the sums of w, w y and w y² over `height` bytes of values. */
export function tiltedSums(out: i32, values: i32, height: i32, top: f64, tilt: f64): void {
  const tops = splat(top);
  const tilts = splat(tilt);
  let zeroth = splat(0.0);
  let first = splat(0.0);
  let second = splat(0.0);
  for (let row = 0; row < height; row += 16) {
    const y = sub(loadPair(values + row), tops);
    const weight = exp(mul(tilts, y));
    const weighted = mul(weight, y);
    zeroth = add(zeroth, weight);
    first = add(first, weighted);
    second = addProduct(second, weighted, y);
  }
  write(out, sumLanes(zeroth));
  write(out + 8, sumLanes(first));
  write(out + 16, sumLanes(second));
}
