import { variance } from '../core/arrays.js';
import { collectWarnings, type Warn, type Warning } from '../core/errors.js';
import { checkOption } from '../core/options.js';
import { show, showList } from '../core/text.js';
import { compareValidations } from '../validate/compare.js';
import type { Metrics } from '../validate/metric-names.js';
import { aValidation, type Performance } from '../validate/performance.js';
import { formatEstimate } from '../validate/sheets.js';

// A fault must be both certain and large enough to matter. These are in log odds, and in the log of the slope.
const TOLERATED_SHIFT = 0.2;
const TOLERATED_LOG_SLOPE = 0.22;
// Probabilities that hardly vary have a wild slope, and it does no harm.
const LEAST_SPREAD = 0.1;
const LOPSIDED_BELOW = 1 / 3;

// `of` names the class, where there are more than two.
function auditCalibration(metrics: Metrics, probabilities: Float64Array, of: string, warn: Warn): void {
  const { auc, calibrationSlope: slope, calibrationInTheLarge: shift } = metrics;
  const report = (fault: string): void =>
    warn(
      'POOR_CALIBRATION',
      `The probabilities${of} are ${fault}. Use recalibrate(recipe) before reading them as risks.`,
    );
  if (auc.lower > 0.5 || variance(probabilities) > LEAST_SPREAD ** 2) {
    const quoted = `the calibration slope is ${formatEstimate(slope)}, not 1`;
    if (slope.upper < 1 && slope.estimate < Math.exp(-TOLERATED_LOG_SLOPE)) report(`too extreme: ${quoted}`);
    if (slope.lower > 1 && slope.estimate > Math.exp(TOLERATED_LOG_SLOPE)) report(`too timid: ${quoted}`);
  }
  if (shift.lower * shift.upper > 0 && Math.abs(shift.estimate) > TOLERATED_SHIFT) {
    report(`too ${shift.estimate < 0 ? 'high' : 'low'}: calibration in the large is ${formatEstimate(shift)}, not 0`);
  }
}

function auditThreshold({ classes, metrics, byClass }: Performance, warn: Warn): void {
  const { auc, sensitivity, specificity } = metrics;
  if (!(auc.lower > 0.5)) return;
  if (classes.length > 2) {
    const missed = classes.filter((label) => byClass[String(label)].sensitivity.estimate < LOPSIDED_BELOW);
    const remedy = 'Read the probabilities, not the likeliest class alone, or use classWeights(recipe).';
    if (missed.length > 0)
      warn('LOPSIDED_THRESHOLD', `Most rows of ${showList(missed)} are given another class. ${remedy}`);
  } else if (Math.min(sensitivity.estimate, specificity.estimate) < LOPSIDED_BELOW) {
    const missed = sensitivity.estimate < specificity.estimate ? 'positive' : 'negative';
    warn(
      'LOPSIDED_THRESHOLD',
      `At this threshold most ${missed} rows are missed, whatever the accuracy. Set "threshold" in a study, or use decisionThreshold(recipe).`,
    );
  }
}

/** Warns if a validation shows no signal, no gain over a baseline on the same folds, or poor calibration. */
export function auditValidation(validation: Performance, baseline?: Performance): Warning[] {
  checkOption('auditValidation', 'validation', validation, aValidation());
  if (baseline !== undefined) checkOption('auditValidation', 'baseline', baseline, aValidation());
  const { warnings, warn } = collectWarnings();
  const { auc } = validation.metrics;
  if (auc.lower <= 0.5) {
    warn('NO_SIGNAL', `The AUC is ${formatEstimate(auc)}, which is not clearly above the 0.5 of guessing.`);
  }
  const gain = baseline && compareValidations(validation, baseline).auc;
  if (gain && gain.lower <= 0) {
    const verdict =
      gain.upper < 0 ? 'The baseline does better' : 'There is no clear gain over the baseline, which may serve as well';
    warn('NO_GAIN', `${verdict}: the gain in AUC is ${formatEstimate(gain)}.`);
  }
  auditThreshold(validation, warn);
  const { classes, metrics, byClass, predictions } = validation;
  if (classes.length === 2) auditCalibration(metrics, predictions.numbers('probability'), '', warn);
  else {
    for (const label of classes)
      auditCalibration(byClass[String(label)], predictions.numbers(`probability_${label}`), ` of ${show(label)}`, warn);
  }
  return warnings;
}
