// The loss of a network with an output for each class. `logits` has a column for each.
import { addProduct, exp, log1p } from './elementary.js';
import { add, div, greater, loadPair, magnitude, mul, splat, storePair, sub, sumLanes, whereLess } from './lanes.js';

// ln x for x from 1 to `most`: halvings bring it within the reach of log1p.
function logUpTo(x: v128, most: i32): v128 {
  let rest = x;
  let halvings = splat(0.0);
  for (let bound = 2; bound < most; bound *= 2) {
    halvings = add(halvings, whereLess(rest, splat(2.0), splat(0.0), splat(Math.LN2)));
    rest = whereLess(rest, splat(2.0), rest, mul(rest, splat(0.5)));
  }
  return add(halvings, log1p(sub(rest, splat(1.0))));
}

/**
 * Replaces each logit by the loss's derivative there, and returns the weighted loss: the cross-entropy, or the squared
 * errors of all the classes' probabilities. `outcome` has each row's class; `scratch` holds one column for each class.
 */
export function softmaxLossAndSlopes(
  logits: i32,
  classes: i32,
  outcome: i32,
  rowWeights: i32,
  height: i32,
  squared: i32,
  scratch: i32,
): f64 {
  const zero = splat(0.0);
  const one = splat(1.0);
  const bytes = classes * height;
  let loss = zero;
  for (let row = 0; row < height; row += 16) {
    const weight = loadPair(rowWeights + row);
    let greatest = loadPair(logits + row);
    for (let at = row + height; at < bytes; at += height) greatest = greater(greatest, loadPair(logits + at));
    let total = zero;
    let ownLogit = zero;
    let offset = loadPair(outcome + row);
    for (let at = row; at < bytes; at += height) {
      const logit = sub(loadPair(logits + at), greatest);
      const odds = exp(logit);
      const isOwn = whereLess(magnitude(offset), splat(0.5), one, zero);
      storePair(logits + at, odds);
      storePair(scratch + at, isOwn);
      total = add(total, odds);
      ownLogit = addProduct(ownLogit, isOwn, logit);
      offset = sub(offset, one);
    }
    const share = div(one, total);
    let meanError = zero;
    for (let at = row; at < bytes; at += height) {
      const probability = mul(share, loadPair(logits + at));
      const error = sub(probability, loadPair(scratch + at));
      storePair(logits + at, mul(weight, error));
      if (!squared) continue;
      storePair(scratch + at, add(probability, probability));
      loss = addProduct(loss, mul(weight, error), error);
      meanError = addProduct(meanError, probability, mul(weight, error));
    }
    if (!squared) loss = addProduct(loss, weight, sub(logUpTo(total, classes), ownLogit));
    for (let at = row; squared && at < bytes; at += height) {
      storePair(logits + at, mul(loadPair(scratch + at), sub(loadPair(logits + at), meanError)));
    }
  }
  return sumLanes(loss);
}
