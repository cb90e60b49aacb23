// Elementary functions on both lanes, good to about 1e-15. They use basic arithmetic alone, so every engine agrees.
import { add, div, greater, lesser, loadPair, lowBitsAsExponent, mul, splat, storePair, sub } from './lanes.js';

// Adding 1.5 x 2^52 rounds to a whole number and leaves it in the lowest bits; 1023 is the exponent's bias.
const ROUNDER: f64 = 6755399441055744.0 + 1023.0;
// ln 2 in two parts, the first short enough that its multiples are exact.
const LN2_HIGH: f64 = 0.6931471803691238;
const LN2_LOW: f64 = 1.9082149292705877e-10;

/** total + a x b. */
export function addProduct(total: v128, a: v128, b: v128): v128 {
  return add(total, mul(a, b));
}

// With x = k ln 2 + r, e^x = 2^k (even + odd) / (even - odd): the [5/5] Padé approximant of e^r.
function evenPart(square: v128): v128 {
  return addProduct(splat(30240.0), square, addProduct(splat(3360.0), square, splat(30.0)));
}

function oddPart(r: v128, square: v128): v128 {
  return mul(r, addProduct(splat(15120.0), square, add(splat(420.0), square)));
}

/** e^x, with x held within ±700. */
export function exp(x: v128): v128 {
  const held = lesser(greater(x, splat(-700.0)), splat(700.0));
  const rounded = addProduct(splat(ROUNDER), held, splat(Math.LOG2E));
  const k = sub(rounded, splat(ROUNDER));
  const r = sub(sub(held, mul(k, splat(LN2_HIGH))), mul(k, splat(LN2_LOW)));
  const square = mul(r, r);
  const even = evenPart(square);
  const odd = oddPart(r, square);
  return mul(lowBitsAsExponent(rounded), div(add(even, odd), sub(even, odd)));
}

/**
 * Replaces each x of a column by 1 - gain / (1 + e^(gain x)): the logistic function for a gain of 1, and tanh for 2.
 * Two short loops keep the processor busier than one long one; `scratch` is a column that carries 2^k between them.
 */
export function squash(column: i32, height: i32, gain: f64, scratch: i32): void {
  const gains = splat(gain);
  // V8 keeps constants out of a do-while loop, and rebuilds them on each turn of a for loop.
  let row = 0;
  do {
    const held = lesser(greater(mul(gains, loadPair(column + row)), splat(-40.0)), splat(40.0));
    const rounded = addProduct(splat(ROUNDER), held, splat(Math.LOG2E));
    storePair(column + row, sub(held, mul(sub(rounded, splat(ROUNDER)), splat(Math.LN2))));
    storePair(scratch + row, lowBitsAsExponent(rounded));
    row += 16;
  } while (row < height);
  row = 0;
  do {
    const r = loadPair(column + row);
    const square = mul(r, r);
    const even = evenPart(square);
    const odd = oddPart(r, square);
    const below = sub(even, odd);
    const total = addProduct(below, loadPair(scratch + row), add(even, odd));
    storePair(column + row, sub(splat(1.0), div(mul(gains, below), total)));
    row += 16;
  } while (row < height);
}

/** The derivative of `squash` where its value is a: (1 - a)(a + lift), for a lift of gain - 1. */
export function squashSlope(a: v128, lift: v128): v128 {
  return mul(sub(splat(1.0), a), add(a, lift));
}

function atanhTerms(square: v128, divisor: f64): v128 {
  const late = addProduct(splat(1.0 / (divisor + 4.0)), square, splat(1.0 / (divisor + 6.0)));
  return addProduct(splat(1.0 / divisor), square, addProduct(splat(1.0 / (divisor + 2.0)), square, late));
}

/** ln(1 + x) for x from 0 to 1, as 16 terms of 2 atanh(x / (2 + x)). */
export function log1p(x: v128): v128 {
  const s = div(x, add(splat(2.0), x));
  const square = mul(s, s);
  const fourth = mul(square, square);
  const eighth = mul(fourth, fourth);
  const late = addProduct(atanhTerms(square, 17.0), eighth, atanhTerms(square, 25.0));
  const series = addProduct(atanhTerms(square, 1.0), eighth, addProduct(atanhTerms(square, 9.0), eighth, late));
  return mul(add(s, s), series);
}
