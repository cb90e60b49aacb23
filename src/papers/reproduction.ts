import type { Warning } from '../core/errors.js';
import type { Validation } from '../validate/validation.js';

/** One paper's method on your data, judged both ways. */
export interface Reproduction<Published = unknown, Baseline extends string = string> {
  /** By the paper's own protocol, which flatters. Its warnings say how. */
  readonly published: Validation & Published;
  /** With everything that learns inside the folds. */
  readonly honest: Validation;
  /** The paper's comparisons, on the same folds as `honest`. */
  readonly baselines: Readonly<Record<Baseline, Validation>>;
}

/** The warning that every published protocol carries. `reason` says what it lets the model see. */
export function optimistic(reason: string): Warning {
  return { code: 'LEAKAGE', message: `${reason}, so these figures are optimistic. Do not report them as performance.` };
}
