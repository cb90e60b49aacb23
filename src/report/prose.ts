// Figures in plain words.
import type { Warning } from '../core/errors.js';
import type { Estimate } from '../metrics/estimate.js';
import type { Differences } from '../validate/compare.js';
import type { Performance } from '../validate/performance.js';
import { formatEstimate } from '../validate/sheets.js';

/** A share as a percentage. */
export function percent(share: number): string {
  if (Number.isNaN(share)) return '–';
  const isTiny = share > 0 && share < 0.1;
  // Short of all, it must not read as all.
  const isNearlyAll = share >= 0.995 && share < 1;
  return `${isTiny ? Number((100 * share).toPrecision(2)) : isNearlyAll ? Math.floor(1000 * share) / 10 : Math.round(100 * share)}%`;
}

/** A share with its interval, as "81% (75% to 86%)". */
export function percentWithin({ estimate, lower, upper }: Omit<Estimate, 'method'>): string {
  return Number.isNaN(estimate + lower)
    ? percent(estimate)
    : `${percent(estimate)} (${percent(lower)} to ${percent(upper)})`;
}

/** Names as "a, b and c". */
export function inSeries(names: readonly string[]): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}

/** A name in quotation marks. */
export const quoted = (name: string): string => `“${name}”`;

/** Whether the test rows are known to have helped to make the model. */
export function isLeaked(warnings: readonly Warning[]): boolean {
  return warnings.some(({ code }) => code === 'LEAKAGE');
}

/** What must be read before the figures, if anything must. */
export function alarmInWords(warnings: readonly Warning[]): string {
  if (isLeaked(warnings))
    return 'Leakage was allowed: the test rows may have helped to make the model. These figures are optimistic, and say nothing sure of new patients. Do not report them as performance.';
  return warnings.some(({ code }) => code.includes('LEAK'))
    ? 'The outcome may have leaked into the predictors, so these figures may be far too good. Read the warnings first.'
    : '';
}

function callsInWords({ metrics, prevalence }: Performance, names: readonly string[], source: string): string[] {
  const [negative, positive] = names.map(quoted);
  const { sensitivity, specificity, ppv, npv } = metrics;
  const rightly = [
    ...(Number.isNaN(ppv.estimate) ? [] : [`${percent(ppv.estimate)} of its positive calls`]),
    ...(Number.isNaN(npv.estimate) ? [] : [`${percent(npv.estimate)} of its negative calls`]),
  ];
  return [
    `the model found ${percent(sensitivity.estimate)} of those in the class ${positive}, and cleared ${percent(specificity.estimate)} of those in ${negative}.`,
    Number.isNaN(ppv.estimate) ? 'It called nobody positive.' : '',
    rightly.length > 0
      ? `At a prevalence of ${percent(prevalence)} (${source}), ${inSeries(rightly)} would be right.`
      : '',
  ];
}

function classesInWords({ metrics, classes, byClass }: Performance, names: readonly string[]): string[] {
  const found = classes.map((label, index) => ({
    name: names[index],
    share: byClass[String(label)].sensitivity.estimate,
  }));
  const [worst] = found.filter(({ share }) => !Number.isNaN(share)).sort((a, b) => a.share - b.share);
  return [
    `the model chose the right one of ${classes.length} classes for ${percent(metrics.accuracy.estimate)}.`,
    `The hardest class was ${quoted(worst.name)}, of which it found ${percent(worst.share)}.`,
  ];
}

/** How some predictions did. `source` says where the prevalence came from. */
export function resultInWords(
  performance: Performance,
  names: readonly string[],
  source: string,
  leaked: boolean,
): string {
  const { auc } = performance.metrics;
  return [
    leaked ? 'Of the rows that were scored,' : 'Of patients that it had not seen,',
    ...(names.length === 2 ? callsInWords(performance, names, source) : classesInWords(performance, names)),
    Number.isNaN(auc.estimate) ? 'No AUC could be worked out from these test rows.' : '',
    auc.lower <= 0.5 ? 'Its AUC is not clearly above the 0.5 of guessing.' : '',
  ]
    .filter(Boolean)
    .join(' ');
}

/** How the model compares with another on the same folds. */
export function comparisonInWords({ auc }: Differences, other: string): string {
  if (Number.isNaN(auc.estimate)) return `With no AUC, compare the model with ${other} by the other figures.`;
  const verdict =
    auc.lower > 0 ? 'does better than' : auc.upper < 0 ? 'does worse than' : 'is not clearly different from';
  return `The model ${verdict} ${other}: the difference in AUC is ${formatEstimate(auc)}.`;
}
