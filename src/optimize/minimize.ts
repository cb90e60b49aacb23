import { dot } from '../core/arrays.js';
import { pause, pauseIsDue } from '../core/pause.js';
import { gd, gdx } from './gradient-descent.js';
import { lbfgs } from './lbfgs.js';
import { lm } from './levenberg-marquardt.js';
import { oss } from './one-step-secant.js';
import type { Problem, Trainer, TrainerSettings } from './problem.js';
import { rprop } from './rprop.js';
import { scg } from './scaled-conjugate-gradient.js';

/** The name of a minimiser. */
export type TrainerName = 'lbfgs' | 'scg' | 'gd' | 'gdx' | 'rprop' | 'lm' | 'oss';

interface TrainerEntry {
  readonly run: Trainer;
  /** The length of gradient under which it stops by default. */
  readonly tolerance: number;
  /** It takes steps uphill by design and circles a minimum, so when the epochs run out its lowest point is kept. */
  readonly mayRise?: boolean;
}

/** Each minimiser. All but the first are MATLAB's. */
export const TRAINERS: Readonly<Record<TrainerName, TrainerEntry>> = {
  lbfgs: { run: lbfgs, tolerance: 2e-4 },
  scg: { run: scg, tolerance: 1e-6 },
  gd: { run: gd, tolerance: 1e-5 },
  gdx: { run: gdx, tolerance: 1e-5, mayRise: true },
  rprop: { run: rprop, tolerance: 1e-10, mayRise: true },
  lm: { run: lm, tolerance: 1e-7 },
  oss: { run: oss, tolerance: 1e-10 },
};

/** Options of `minimize`. */
export interface MinimizeOptions extends TrainerSettings {
  readonly trainer?: TrainerName;
  readonly epochs?: number;
  /** Stop when the gradient is shorter than this. 0 runs every epoch. */
  readonly tolerance?: number;
  /** The error on other data. Training stops when it has been above its best `patience` times, and returns to the best. */
  readonly validate?: (point: Float64Array) => number;
  readonly patience?: number;
  readonly signal?: AbortSignal;
}

/** How a minimisation went. */
export interface Minimum {
  /** The value at the start and after each epoch. */
  readonly history: number[];
  /** The same for `validate`; empty without it. */
  readonly validationHistory: number[];
  /** The value at the point that was kept. */
  readonly value: number;
  readonly stoppedBy: 'tolerance' | 'validation' | 'epochs' | 'divergence';
}

/** Moves `point` to a minimum of the problem. */
export async function minimize(problem: Problem, point: Float64Array, options: MinimizeOptions = {}): Promise<Minimum> {
  const { trainer = 'lbfgs', epochs = 1000, tolerance = TRAINERS[trainer].tolerance, validate, patience = 6 } = options;
  const history: number[] = [];
  const validationHistory: number[] = [];
  const best = {
    point: validate || TRAINERS[trainer].mayRise ? point.slice() : undefined,
    error: Infinity,
    epoch: 0,
    failures: 0,
  };
  let stoppedBy: Minimum['stoppedBy'] | undefined;

  for (const { value, gradient, stuck } of TRAINERS[trainer].run(problem, point, options)) {
    const epoch = history.push(value) - 1;
    const error = validate ? validate(point) : value;
    if (validate) validationHistory.push(error);
    if (error < best.error) {
      best.point?.set(point);
      best.error = error;
      best.epoch = epoch;
      best.failures = 0;
    } else if (validate && error > best.error) best.failures++;
    if (!Number.isFinite(value)) stoppedBy = 'divergence';
    else if (best.failures >= patience) stoppedBy = 'validation';
    else if (tolerance > 0 && (stuck || Math.sqrt(dot(gradient, gradient)) < tolerance)) stoppedBy = 'tolerance';
    else if (epoch >= epochs) stoppedBy = 'epochs';
    if (stoppedBy) break;
    if (pauseIsDue()) await pause(options.signal);
  }
  const goesBack = best.point && (validate || stoppedBy === 'epochs');
  if (goesBack) point.set(best.point as Float64Array);
  return {
    history,
    validationHistory,
    value: history[goesBack ? best.epoch : history.length - 1],
    stoppedBy: stoppedBy ?? 'epochs',
  };
}
