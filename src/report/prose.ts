import { plural } from '../core/text.js';
import type { Estimate } from '../metrics/estimate.js';
import type { Study } from '../study/study.js';
import { describeFolds } from '../study/study-sheets.js';
import { formatEstimate } from '../validate/sheets.js';
import { asCode, describeRecipe } from './methods.js';

/** A share as a percentage. */
export function percent(share: number): string {
  return `${share > 0 && share < 0.1 ? (100 * share).toPrecision(2) : Math.round(100 * share)}%`;
}

const percentWithin = ({ estimate, lower, upper }: Estimate): string =>
  `${percent(estimate)} (${percent(lower)} to ${percent(upper)})`;

/** The result in plain words. */
export function resultInWords({ validation, data: { labels }, prevalence, warnings }: Study): string[] {
  const { auc, sensitivity, specificity, ppv } = validation.metrics;
  const [positive, negative] = [labels.positive, labels.negative].map((label) => `“${label}”`);
  const isTainted = warnings.some(({ code }) => /LEAK|REPEATED_PATIENTS/.test(code));
  const ranking = Number.isNaN(auc.estimate)
    ? 'No ROC area could be worked out with these folds.'
    : auc.lower > 0.5
      ? `Given one patient of each class, it ranks them rightly ${percent(auc.estimate)} of the time: a ROC area of ${formatEstimate(auc)}, where guessing gives 0.5.`
      : `Its ROC area is ${formatEstimate(auc)}, which is not clearly better than guessing.`;
  const setting = `Where ${percent(validation.prevalence)} of patients are ${positive}${prevalence === undefined ? ', as in this sample' : ''}`;
  return [
    ...(isTainted
      ? [
          'The outcome may have leaked into the features, so these figures may be far too good. Read the warnings first.',
        ]
      : []),
    `On patients that it had not seen, the model found ${percentWithin(sensitivity)} of those who were ${positive}, and cleared ${percentWithin(specificity)} of those who were ${negative}. ${ranking}`,
    `${Number.isNaN(ppv.estimate) ? 'It called nobody positive.' : `${setting}, ${percentWithin(ppv)} of its positive calls would be right.`} Ranges are 95% intervals. They hold for patients like these; elsewhere, expect worse.`,
  ];
}

/** How the model compares with the baseline. */
export function comparisonInWords({ gain: { auc } }: Study): string {
  if (Number.isNaN(auc.estimate)) return 'With no ROC area, compare the model and the baseline by the table above.';
  const verdict =
    auc.lower > 0
      ? 'The model does better than'
      : auc.upper < 0
        ? 'The model does worse than'
        : 'The model is not clearly different from';
  return `${verdict} ridge logistic regression on the same folds: the difference in ROC area is ${formatEstimate(auc)}.`;
}

/** A methods paragraph. */
export function methodsInWords({ data, folds, recipe, baselineRecipe, validation, version, seed }: Study): string {
  const { auc, sensitivity } = validation.metrics;
  return [
    `We developed the model on ${plural(data.used, 'row')} (${data.positives} ${data.labels.positive}) with ${plural(data.features, 'candidate feature')}, using dxlearn ${version} with seed ${seed}.`,
    `The procedure was: ${describeRecipe(recipe)}.`,
    `Performance was estimated by ${describeFolds(folds)}${folds.scheme === 'stratified' ? ', stratified by outcome' : ''}${data.groups ? `, with each of ${data.groups} groups kept in one fold` : ''}.`,
    'The whole procedure was repeated on the training rows of each fold, and the final model was made by applying it to all rows.',
    `The ROC area is the mean of the folds’ areas (interval: ${auc.method}); proportions pool the test rows (interval: ${sensitivity.method}).`,
    `The baseline, on the same folds, was ${describeRecipe(baselineRecipe)}.`,
  ].join(' ');
}

/** The call that repeats the study. */
export function reproductionCode({
  recipe,
  folds: { scheme, count, repeats, holdOut },
  seed,
  prevalence,
}: Study): string {
  const folds = {
    stratified: String(count),
    holdOut: asCode({ holdOut }),
    leaveOneOut: asCode(scheme),
    given: 'yourFolds',
  }[scheme];
  const rest = asCode({ repeats, prevalence, seed }).slice(2);
  return `const recipe = ${asCode(recipe)};\nconst study = await runStudy(data, { recipes: [recipe], folds: ${folds}, ${rest});`;
}

/** What TRIPOD+AI asks for and no program can know. */
export const LEFT_FOR_THE_AUTHOR: readonly string[] = [
  'The clinical question, the intended users, and where the model would sit in the care pathway.',
  'The source and dates of the data, the setting, who was eligible, and any treatments received.',
  'How and when the outcome and each feature were measured, and whether assessors were blinded.',
  'Why the sample size is enough, and why values or outcomes are missing.',
  'The participants’ characteristics, and performance in key groups, such as by sex, age and ethnicity (fairness).',
  'An evaluation on outside data, and why the decision threshold suits the clinical use.',
  'Limitations, and how poor or missing inputs should be handled in practice.',
  'Ethical approval, funding, conflicts of interest, protocol and registration, and patient and public involvement.',
  'Where the data, the code and the model can be had.',
];
