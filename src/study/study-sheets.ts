import type { Sheet } from '../core/display.js';
import { plural } from '../core/text.js';
import { riskOf } from '../recipe/predict.js';
import type { DecisionThresholdOptions } from '../steps/decide/decision-threshold.js';
import { type MetricName, type Metrics, metricLabel } from '../validate/metric-names.js';
import type { Performance } from '../validate/performance.js';
import { classSheets, formatEstimate, metricsSheet, warningSheets } from '../validate/sheets.js';
import { classNames } from './class-names.js';
import { withoutRows } from './shared-warnings.js';
import type { Study, StudyFolds } from './study.js';

const MOST_MARKERS = 5;

/** How the rows were split, in words. */
export function describeFolds({ scheme, count, repeats }: StudyFolds): string {
  const words = {
    stratified: `${count}-fold cross-validation`,
    holdOut: 'a held-out test set',
    leaveOneOut: 'leave-one-out validation',
    given: `${plural(count, 'given fold')}`,
  };
  return repeats > 1 ? `${words[scheme]}, repeated ${repeats} times` : words[scheme];
}

/** How a threshold was set. It completes "The threshold was …". */
export function describeThreshold({ at, sensitivity, specificity, costs }: DecisionThresholdOptions): string {
  if (at !== undefined) return at === 'prevalence' ? 'the share of positives in the training rows' : `fixed at ${at}`;
  if (sensitivity) return `chosen on inner folds for a sensitivity of ${sensitivity}`;
  if (specificity) return `chosen on inner folds for a specificity of ${specificity}`;
  return costs
    ? `chosen on inner folds for the least cost, at ${costs.falseNegative} for a missed case and ${costs.falsePositive} for a false alarm`
    : 'chosen on inner folds for the greatest Youden index';
}

const rounded = (share: number): number => Number(share.toPrecision(3));

function thresholdInWords({ threshold, prevalence, parts }: Study['model']): string {
  const [risk] = riskOf(parts, Float64Array.of(threshold));
  return `a probability of ${rounded(threshold)}${prevalence === undefined ? '' : `, which is a risk of ${rounded(risk)}`}`;
}

/** A study's validations on the same folds, by the names that they are shown under. */
export function rivalsOf({ validation, baseline, comparator }: Study): Record<string, Performance> {
  return { Model: validation, 'Ridge baseline': baseline, ...(comparator && { Comparator: comparator.validation }) };
}

/** The main figures of some subgroups or sites. */
export function partsSheet(
  heading: string,
  parts: readonly { name: string; rows: number; metrics: Metrics }[],
  classCount: number,
  more: readonly MetricName[] = [],
): Sheet {
  const shown = [
    ...(classCount === 2 ? (['auc', 'sensitivity', 'specificity'] as const) : (['auc', 'accuracy'] as const)),
    ...more,
  ];
  return {
    header: [heading, 'Rows', ...shown.map(metricLabel)],
    rows: parts.map(({ name, rows, metrics }) => [
      name,
      String(rows),
      ...shown.map((figure) => formatEstimate(metrics[figure])),
    ]),
  };
}

/** A study's subgroups and sites, each under one name. */
export function namedParts({ subgroups = [], sites = [] }: Study) {
  return {
    subgroups: subgroups.map((each) => ({ ...each, name: `${each.column}: ${each.level}` })),
    sites: sites.map((each) => ({ ...each, name: each.site })),
  };
}

/** A study as it prints. */
export function studySheets(study: Study): Sheet[] {
  const { data, folds, validation, model, importance, addedValue, external, warnings } = study;
  const classes = classNames(data).map((name, index) => `${name}: ${data.counts[index]}`);
  const title = `${data.used} rows (${classes.join(', ')}), ${plural(data.features, 'feature')}; ${describeFolds(folds)}`;
  const leading = importance.filter(({ lower }) => lower > 0).slice(0, MOST_MARKERS);
  const notes = [
    ...(classes.length === 2
      ? [
          `Positive from ${thresholdInWords(model)}. Predictive values are for a prevalence of ${rounded(validation.prevalence)}.`,
        ]
      : []),
    ...(leading.length > 0 ? [`Leading markers: ${leading.map(({ name }) => name).join(', ')}`] : []),
    ...(addedValue ? [`AUC added to the comparator's: ${formatEstimate(addedValue.auc)}`] : []),
  ];
  const { subgroups, sites } = namedParts(study);
  return [
    { ...metricsSheet({ ...rivalsOf(study), ...(external && { External: external }) }), title, notes },
    ...classSheets(validation),
    ...(subgroups.length > 0 ? [partsSheet('Subgroup', subgroups, classes.length)] : []),
    ...(sites.length > 0 ? [partsSheet('Site, from the others', sites, classes.length)] : []),
    ...warningSheets(warnings),
    ...warningSheets(withoutRows(external?.warnings ?? []), 'Warnings about the external patients'),
  ];
}
