/** The four cells of a confusion matrix. */
export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

/** Counts the cells, calling a score at or above the threshold positive. */
export function countConfusion(truth: Float64Array, scores: Float64Array, threshold: number): Confusion {
  const cells = [0, 0, 0, 0];
  for (let i = 0; i < truth.length; i++) cells[2 * truth[i] + Number(scores[i] >= threshold)]++;
  return { tn: cells[0], fp: cells[1], fn: cells[2], tp: cells[3] };
}

/** The share called right. */
export function accuracyOf({ tp, fp, fn, tn }: Confusion): number {
  return (tp + tn) / (tp + fp + fn + tn);
}
