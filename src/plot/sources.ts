// What the figures accept, and how they find their numbers in it.

import { DxError } from '../core/errors.js';
import { aRecord, checkOption } from '../core/options.js';
import type { Study } from '../study/study.js';
import { aValidation, type Performance } from '../validate/performance.js';

/** Predictions to draw: a validation, several by name, or a study, which shows its model and its baseline. */
export type Results = Performance | Study | Readonly<Record<string, Performance>>;

/** One validation's predictions, under its name. */
export interface Series {
  readonly label: string;
  readonly performance: Performance;
  readonly truth: Float64Array;
  readonly probability: Float64Array;
}

const isPerformance = (value: unknown): value is Performance => aValidation().test(value);

/** The validations in some results. */
export function seriesOf(owner: string, results: Results): Series[] {
  checkOption(owner, 'results', results, aRecord());
  const study = results as Study;
  const named = isPerformance(results)
    ? { Model: results }
    : study.baselineRecipe
      ? { Model: study.validation, 'Ridge baseline': study.baseline }
      : results;
  const entries = Object.entries(named);
  const allowed = 'a validation, a study, or validations by name';
  checkOption(owner, 'results', results, {
    allowed,
    test: () => entries.length > 0 && entries.every(([, value]) => isPerformance(value)),
  });
  return (entries as [string, Performance][]).map(([label, performance]) => ({
    label,
    performance,
    truth: performance.predictions.numbers('outcome'),
    probability: performance.predictions.numbers('probability'),
  }));
}

/** What the first step of one of some kinds learnt. Something that is no fitted model is taken to be that already. */
export function learntBy<State extends object>(
  owner: string,
  source: object,
  field: keyof State & string,
  ...kinds: string[]
): State {
  const { steps } = (source ?? {}) as { steps?: readonly { kind: string }[] };
  const found = steps ? steps.find(({ kind }) => kinds.includes(kind)) : source;
  if (found instanceof Object && field in found) return found as State;
  throw new DxError('NO_SUCH_STEP', `${owner} needs a fitted model with ${kinds.join(' or ')} in it.`);
}
