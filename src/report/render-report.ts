import { sum } from '../core/arrays.js';
import { aString, checkOption, checkOptions, either } from '../core/options.js';
import { shiftPrevalence } from '../metrics/prevalence.js';
import { selectionPlot } from '../plot/summary-plots.js';
import { classNames } from '../study/class-names.js';
import { aStudy, type Study } from '../study/study.js';
import { describeThreshold, rivalsOf } from '../study/study-sheets.js';
import { aValidation, type Performance } from '../validate/performance.js';
import { patientMatrix } from '../validate/sheets.js';
import type { Validation } from '../validate/validation.js';
import { comparisonSections } from './comparison-sections.js';
import { captioned, page, paragraph, sideBySide, table } from './html.js';
import { closingSections, validationInWords } from './methods-section.js';
import { resultSection, studyFindings, warningSection } from './opening.js';
import { performanceSection, prevalenceSource } from './performance-section.js';
import { dataSection, predictorSection } from './predictor-sections.js';
import { inSeries, isLeaked, percent } from './prose.js';

/** Options of `renderReport`. */
export interface RenderReportOptions {
  /** The heading. Default: one made from the outcome. */
  title?: string;
}

const MOST_IN_TITLE = 4;

function thresholdInWords({ model, thresholdRule, prevalence, data }: Study): string {
  if (data.classes.length > 2) return '';
  const risk = prevalence && shiftPrevalence(model.threshold, { from: data.positives / data.used, to: prevalence });
  return [
    `The final model calls a patient positive from a probability of ${Number(model.threshold.toPrecision(3))}.`,
    thresholdRule
      ? ` That threshold is ${describeThreshold(thresholdRule)}.`
      : ' The recipe set that threshold, and the baseline cuts at the share of positives.',
    risk ? ` At the stated prevalence, it is a risk of ${percent(risk)}.` : '',
  ].join('');
}

function studyReport(study: Study, title?: string): string {
  const { data, validation, warnings } = study;
  const names = classNames(data);
  const subject =
    names.length === 2 ? names[1] : names.length <= MOST_IN_TITLE ? inSeries(names) : `${names.length} classes`;
  return page(title ?? `A diagnostic model for ${subject}`, [
    resultSection(validation, names, prevalenceSource(validation), warnings, studyFindings(study)),
    warningSection(warnings),
    dataSection(study),
    predictorSection(study),
    performanceSection({
      results: rivalsOf(study),
      classNames: names,
      leaked: isLeaked(warnings),
      threshold: thresholdInWords(study),
    }),
    ...comparisonSections(study),
    ...closingSections(study),
  ]);
}

function validationReport(performance: Performance | Validation, title?: string): string {
  const { warnings } = performance;
  const names = classNames(performance);
  const counts = patientMatrix(performance).map(sum);
  const rows = [
    ['Rows tested', String(sum(counts))],
    ...names.map((name, index) => [`\u2003${name}`, String(counts[index])]),
  ];
  const selected =
    'selection' in performance && performance.selection.length > 0
      ? captioned(selectionPlot(performance), 'The predictors that were selected most often.')
      : '';
  return page(
    title ?? ('folds' in performance ? 'Cross-validation of a diagnostic model' : 'Validation of a diagnostic model'),
    [
      resultSection(performance, names, prevalenceSource(performance), warnings),
      warningSection(warnings),
      { heading: 'Data', parts: [table({ rows })] },
      { heading: 'Predictors', parts: [sideBySide([selected])] },
      performanceSection({ results: { Model: performance }, classNames: names, leaked: isLeaked(warnings) }),
      { heading: 'Methods', parts: [paragraph(validationInWords(performance))] },
    ],
  );
}

/** A study, or the result of `crossValidate` or `validateModel`, as one HTML page with no scripts and nothing to fetch. */
export function renderReport(result: Study | Performance, options: RenderReportOptions = {}): string {
  checkOption('renderReport', 'result', result, {
    ...either(aStudy(), aValidation()),
    allowed: 'the result of runStudy, loadStudy, crossValidate or validateModel',
  });
  const { title } = checkOptions('renderReport', options, { title: aString() });
  return 'baseline' in result ? studyReport(result, title) : validationReport(result, title);
}
