import { sum } from '../core/arrays.js';
import { collectWarnings, DxError, distinctWarnings } from '../core/errors.js';
import { aBoolean, aShare, checkOption, checkOptions } from '../core/options.js';
import type { Scores } from '../core/scores.js';
import type { Target } from '../core/target.js';
import { plural, show } from '../core/text.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { classesOverlap, finiteLogOdds, fitLine } from '../metrics/calibration-line.js';
import { oneAgainstRest } from '../metrics/held-out.js';
import { classSharesOf } from '../recipe/fit.js';
import { makeFitted } from '../recipe/fitted.js';
import { refuseAbsentClass } from '../recipe/folds.js';
import { guardLeakage, trainingRows } from '../recipe/leakage.js';
import { aFittedRecipe, type Model, withParts } from '../recipe/model.js';
import { decisionThresholdApplier } from '../steps/decide/decision-threshold-apply.js';
import { recalibrateApplier } from '../steps/decide/recalibrate-apply.js';
import { applyClassLines, type ClassLines, classLines } from '../steps/models/class-lines.js';
import { matchClasses } from './match-classes.js';
import { checkPrevalence, scoresFrom } from './performance.js';

/** Options of `updateModel`. */
export interface UpdateModelOptions {
  /** Fit a new slope too. It needs more patients than an intercept alone. Default false. */
  slope?: boolean;
  /** The new probability from which a patient is called positive. Default: the one that leaves every call as it was. */
  threshold?: number;
  /** The share of positives at the new site, if the data is not a fair sample of it. `risk` is then for it. */
  prevalence?: number;
}

const OWNER = 'updateModel';
const FEW_EVENTS = 30;
const MOST_ROUNDS = 200;
const TOLERANCE = 1e-10;

function freeLine(outcome: Float64Array, logOdds: Float64Array): ClassLines {
  const line = classesOverlap(outcome, logOdds) ? fitLine(outcome, logOdds) : undefined;
  if (line && line.slope > 0) return line;
  const fault =
    line?.slope === undefined || Number.isNaN(line.slope)
      ? 'the probabilities are all equal or part the classes entirely, so no slope fits'
      : 'the best slope is not above 0, so the model does not rank these patients';
  throw new DxError('BAD_DATA', `${OWNER}: ${fault}. Give more patients, or leave out "slope".`, { option: 'slope' });
}

function fitLines(target: Target, scores: Scores, fitsSlope: boolean): ClassLines {
  const ofClasses = oneAgainstRest(target, scores);
  const lines = ofClasses.map(({ outcome, probability }) => {
    const logOdds = finiteLogOdds(probability);
    const { intercept, slope } = fitsSlope ? freeLine(outcome, logOdds) : fitLine(outcome, logOdds, 1);
    if (Number.isFinite(intercept)) return { intercept, slope };
    throw new DxError('BAD_DATA', `${OWNER}: the probabilities are all too near 0 or 1 for an intercept to be fitted.`);
  });
  // Making three or more probabilities add up to 1 moves their means, so the intercepts are scaled back in turn.
  const logOdds = finiteLogOdds(scores);
  for (let round = 0; lines.length > 1 && round < MOST_ROUNDS; round++) {
    const gaps = oneAgainstRest(target, applyClassLines(classLines(lines), logOdds)).map(({ outcome, probability }) =>
      Math.log(sum(outcome) / sum(probability)),
    );
    if (gaps.every((gap) => Math.abs(gap) < TOLERANCE)) break;
    for (const [index, gap] of gaps.entries()) lines[index].intercept += gap;
  }
  return classLines(lines);
}

/**
 * A model for a new site, with the intercept, and if asked the slope, refitted to that site's patients. It ranks
 * patients as before. To say how well it does, validate it on other patients than these.
 */
export function updateModel(model: Model, data: Dataset, options: UpdateModelOptions = {}): Model {
  checkOption(OWNER, 'model', model, aFittedRecipe());
  checkOption(OWNER, 'data', data, aDataset());
  const rules = { slope: aBoolean(), threshold: aShare(), prevalence: aShare() };
  const { slope = false, prevalence, threshold: stated } = checkOptions(OWNER, options, rules);
  const isBinary = model.classes.length === 2;
  checkPrevalence(OWNER, model, prevalence);
  if (stated !== undefined && !isBinary) {
    throw new DxError('BAD_OPTION', `${OWNER}: "threshold" needs two classes. Leave it out.`, { option: 'threshold' });
  }
  const { warnings, warn } = collectWarnings();
  const target = matchClasses(OWNER, model, data, warn);
  refuseAbsentClass(`${OWNER}: the data`, target);
  guardLeakage(OWNER, data, false, warn);
  const classShares = classSharesOf(target);
  const least = Math.min(...classShares);
  const events = Math.round(least * data.rowCount);
  if (events < FEW_EVENTS) {
    const rare = show(model.classes[classShares.indexOf(least)]);
    warn('FEW_EVENTS', `The model was updated on only ${plural(events, 'row')} of ${rare}, so its risks are rough.`);
  }

  const { probabilities } = model.predict(data);
  const lines = fitLines(
    target,
    scoresFrom(model, (label) => probabilities[String(label)]),
    slope,
  );
  const recalibrated = makeFitted(recalibrateApplier, {}, { ...lines, model: model.parts.fitted });
  const moved = (): number => applyClassLines(lines, finiteLogOdds(Float64Array.of(model.threshold)))[0];
  const threshold = isBinary ? (stated ?? moved()) : model.threshold;
  const fitted = isBinary
    ? makeFitted(decisionThresholdApplier, { at: threshold }, { threshold, model: recalibrated })
    : recalibrated;
  trainingRows.set(fitted, data.table.parts.lineage);
  return withParts(model, {
    fitted,
    threshold,
    classShares,
    prevalence,
    warnings: distinctWarnings([...model.warnings, ...warnings]),
  });
}
