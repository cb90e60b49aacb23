import type { Sheet } from '../core/display.js';
import { plural } from '../core/text.js';
import { metricsSheet, warningSheets } from '../validate/sheets.js';
import type { Study, StudyFolds } from './study.js';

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

/** A study as it prints. */
export function studySheets({ data, folds, validation, baseline, warnings }: Study): Sheet[] {
  const { used, positives, negatives, labels, features } = data;
  const title = `${used} rows (${positives} ${labels.positive}, ${negatives} ${labels.negative}), ${plural(features, 'feature')}; ${describeFolds(folds)}`;
  return [{ ...metricsSheet({ Model: validation, 'Ridge baseline': baseline }), title }, ...warningSheets(warnings)];
}
