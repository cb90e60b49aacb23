import { mean, sum } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { commonLevels } from '../data/levels.js';
import { type SampleSize, sampleSize } from '../metrics/sample-size.js';

/** The patients that a regression on a study's features would need, and what that was worked out from. */
export interface StudySampleSize extends SampleSize {
  /** One for each measurement, and one less than its levels for each category. */
  readonly parameters: number;
  /** The study's AUC, kept within 0.6 to 0.99. */
  readonly auc: number;
}

// Nobody plans for a model that is weaker than this, and the count needed grows without bound towards 0.5.
const LEAST_AUC = 0.6;
const MOST_AUC = 0.99;

/** Riley's criteria at a study's own prevalence and AUC. They are for two classes, and for no free text. */
export function neededRows({ table, classes, outcome }: Dataset, observedAuc: number): StudySampleSize | undefined {
  const kinds = table.names.map((_, position) => table.blockAt(position).kind);
  if (classes.length > 2 || Number.isNaN(observedAuc) || kinds.includes('text')) return undefined;
  const parameters = sum(
    kinds.map((kind, position) => (kind === 'numeric' ? 1 : Math.max(1, commonLevels(table, position).length - 1))),
  );
  const auc = Number(Math.min(MOST_AUC, Math.max(LEAST_AUC, observedAuc)).toFixed(2));
  return { ...sampleSize({ parameters, prevalence: mean(outcome), auc }), parameters, auc };
}
