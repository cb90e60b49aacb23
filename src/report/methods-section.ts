// A methods paragraph for a paper, and what it must leave to the author.
import { plural } from '../core/text.js';
import { OVERLAPPING_FOLDS } from '../metrics/held-out-intervals.js';
import { classNames } from '../study/class-names.js';
import type { Study } from '../study/study.js';
import { describeFolds, describeThreshold } from '../study/study-sheets.js';
import { PAIRED_INFLATION } from '../validate/compare.js';
import type { Performance } from '../validate/performance.js';
import type { Validation } from '../validate/validation.js';
import { code, list, paragraph, type Section } from './html.js';
import { describeProbabilities, describeRecipe } from './methods.js';
import { inSeries, isLeaked, quoted } from './prose.js';
import { reproductionCode } from './reproduction.js';

function intervalsInWords(performance: Performance): string {
  const { auc, accuracy } = performance.metrics;
  const ofClasses =
    performance.classes.length > 2 ? ' Each class was set against the rest, and their AUCs were averaged.' : '';
  if (!('folds' in performance))
    return `Intervals are of 95%: ${auc.method} for the AUC, and ${accuracy.method} for proportions.${ofClasses}`;
  const factors = [...Object.values(OVERLAPPING_FOLDS), PAIRED_INFLATION];
  return [
    `The AUC is the mean of the folds’ AUCs (interval: ${auc.method}); proportions pool the test rows (interval: ${accuracy.method}).${ofClasses}`,
    'Each interval counts a patient once, however often the patient was tested.',
    `Folds share training rows, so variances were multiplied by factors of ${Math.min(...factors)} to ${Math.max(...factors)}.`,
    'Those factors are dxlearn’s own: they were found by simulation, and are not a published method.',
  ].join(' ');
}

/** The methods of a plain validation. */
export function validationInWords(performance: Performance | Validation): string {
  const design =
    'folds' in performance
      ? `The recipe was fitted afresh to the training rows of ${plural(performance.folds.length, 'fold')}, and scored on the other rows.`
      : 'A finished model was scored, unchanged, on these rows.';
  return `${design} ${intervalsInWords(performance)}`;
}

function developmentInWords({ data, folds, recipe, thresholdRule, version, seed, warnings }: Study): string {
  const classes = classNames(data).map((name, index) => `${data.counts[index]} in ${quoted(name)}`);
  return [
    `We developed the model on ${plural(data.used, 'row')} (${inSeries(classes)}) with ${plural(data.features, 'candidate predictor')}, using dxlearn ${version} with seed ${seed}.`,
    `The procedure was: ${(thresholdRule ? describeProbabilities : describeRecipe)(recipe)}.`,
    thresholdRule ? `The decision threshold was ${describeThreshold(thresholdRule)}.` : '',
    `Performance was estimated by ${describeFolds(folds)}${folds.scheme === 'stratified' ? ', stratified by outcome' : ''}${data.groups ? `, with each of ${data.groups} groups kept in one fold` : ''}.`,
    isLeaked(warnings)
      ? 'Leakage was allowed: steps that were fitted before the study may have seen the outcomes of the test rows, so the estimates are optimistic. Only the procedure above was repeated in each fold.'
      : 'The whole procedure was repeated on the training rows of each fold, and the final model was made by applying it to all rows.',
  ].join(' ');
}

function analysesInWords({ baselineRecipe, comparator, sites, external }: Study): string {
  return [
    `The baseline, on the same folds, was ${describeProbabilities(baselineRecipe)}.`,
    comparator ? `The comparator was the same kind of regression on ${inSeries(comparator.columns)}.` : '',
    'A predictor’s importance is the rise in the test rows’ log loss when its values are shuffled.',
    sites ? 'Each site was also predicted by a model that was developed on the other sites alone.' : '',
    external ? 'The final model was then scored, unchanged, on an external data set.' : '',
  ].join(' ');
}

// What TRIPOD+AI asks for and this study cannot supply.
function leftForTheAuthor({ subgroups, external }: Study): string[] {
  return [
    'The clinical question, the intended users, and where the model would sit in the care pathway.',
    'The source and dates of the data, the setting, who was eligible, and any treatments received.',
    'How and when the outcome and each predictor were measured, and whether assessors were blinded.',
    'How the sample size was arrived at, and why values or outcomes are missing.',
    ...(subgroups
      ? []
      : ['Performance in key groups, such as by sex, age and ethnicity. The option “subgroups” gives it.']),
    ...(external ? [] : ['An evaluation on outside data. The option “external” gives it.']),
    'Why the decision rule suits the clinical use.',
    'Limitations, and how poor or missing inputs should be handled in practice.',
    'Ethical approval, funding, conflicts of interest, protocol and registration, and patient and public involvement.',
    'Where the data, the code and the model can be had.',
  ];
}

/** A study's methods, its code, and the items that are still to be written. */
export function closingSections(study: Study): Section[] {
  return [
    {
      heading: 'Methods',
      parts: [developmentInWords(study), analysesInWords(study), intervalsInWords(study.validation)].map((text) =>
        paragraph(text.replace(/ +/g, ' ').trim()),
      ),
    },
    {
      heading: 'To reproduce it',
      parts: [
        paragraph(
          `With dxlearn ${study.version}, the same data and the same JavaScript engine, this gives identical figures:`,
        ),
        code(reproductionCode(study)),
      ],
    },
    {
      heading: 'Left for the author',
      parts: [
        paragraph('The TRIPOD+AI and STARD guidelines also ask for these. Check them against their full lists.'),
        list(leftForTheAuthor(study)),
      ],
    },
  ];
}
