import type { Warn } from '../../core/errors.js';
import { plural } from '../../core/text.js';
import { bestCuts, type Cuts } from '../../metrics/curves.js';

/** What a learnt threshold aims at. With none of these, it maximises Youden's index. */
export interface ThresholdAim {
  /** The most specific threshold that is expected to be at least this sensitive on new patients. */
  sensitivity?: number;
  /** The most sensitive threshold that is expected to be at least this specific on new patients. */
  specificity?: number;
  /** The threshold of least total cost, at the training rows' share of positives. */
  costs?: { readonly falsePositive: number; readonly falseNegative: number };
}

// A cut that keeps k of n rows keeps, on average, k / (n + 1) of new ones.
function rowsToKeep(rate: number, count: number, noun: string, warn: Warn): number {
  const needed = Math.ceil(rate * (count + 1) - 1e-9);
  if (needed <= count) return needed;
  const enough = plural(Math.ceil(rate / (1 - rate) - 1e-9), `${noun} row`);
  warn(
    'FEW_EVENTS',
    `decisionThreshold: a rate of ${rate} takes ${enough} to learn, so new patients may fall short of it.`,
    { option: noun === 'positive' ? 'sensitivity' : 'specificity' },
  );
  return count;
}

function chooseCut(cuts: Cuts, { sensitivity, specificity, costs }: ThresholdAim, warn: Warn): number {
  const { tp, fp, positives, negatives } = cuts;
  // Once the required rate is met, it is raised further for as long as that costs nothing.
  if (sensitivity) {
    const needed = rowsToKeep(sensitivity, positives, 'positive', warn);
    return fp.lastIndexOf(fp[tp.findIndex((hits) => hits >= needed)]);
  }
  if (specificity) {
    const allowed = negatives - rowsToKeep(specificity, negatives, 'negative', warn);
    return tp.indexOf(tp[fp.findLastIndex((alarms) => alarms <= allowed)]);
  }
  const best = costs ? bestCuts(cuts, costs.falseNegative, costs.falsePositive) : bestCuts(cuts, negatives, positives);
  return best[best.length >> 1];
}

/** The threshold that serves an aim: halfway between the lowest probability called positive and the next. */
export function chooseThreshold(cuts: Cuts, aim: ThresholdAim, warn: Warn): number {
  const cut = chooseCut(cuts, aim, warn);
  if (cut === cuts.threshold.length - 1) return 0;
  const above = Math.min(cuts.threshold[cut], 1 + Number.EPSILON);
  const below = cuts.threshold[cut + 1];
  const halfway = (above + below) / 2;
  return halfway > below ? halfway : above;
}
