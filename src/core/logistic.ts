/** The probability of the given log odds. */
export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The log odds of a probability. */
export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** Turns logits into probabilities in place, `width` to a row. A width of 1 is the log odds of two classes. */
export function softmaxRows(logits: Float64Array, width: number): Float64Array {
  if (width === 1) {
    for (let row = 0; row < logits.length; row++) logits[row] = logistic(logits[row]);
    return logits;
  }
  for (let start = 0; start < logits.length; start += width) {
    let greatest = -Infinity;
    let total = 0;
    for (let at = start; at < start + width; at++) greatest = Math.max(greatest, logits[at]);
    for (let at = start; at < start + width; at++) {
      logits[at] = Math.exp(logits[at] - greatest);
      total += logits[at];
    }
    for (let at = start; at < start + width; at++) logits[at] /= total;
  }
  return logits;
}
