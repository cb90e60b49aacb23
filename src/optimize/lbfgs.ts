import { lbfgsKernels } from '../kernels/lbfgs.js';
import { addressesOf, openWorkspace, padded } from '../kernels/workspace.js';
import { backtrack } from './line-search.js';
import type { Epoch, Problem } from './problem.js';

const MEMORY = 10;
// One spare slot takes each new pair, which may yet be rejected.
const SLOTS = MEMORY + 1;

/** Limited-memory BFGS (Nocedal 1980): a quasi-Newton step from the last few steps and gradient changes. */
export function* lbfgs(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const size = point.length;
  const stride = padded(size);
  const { kernels, arrays, close } = openWorkspace(lbfgsKernels, {
    current: size,
    gradient: size,
    direction: size,
    trial: size,
    trialGradient: size,
    steps: SLOTS * stride,
    changes: SLOTS * stride,
    curvatures: SLOTS,
    scratch: SLOTS,
  });
  try {
    const { current, gradient, direction, trial, trialGradient } = arrays;
    const at = addressesOf(arrays);
    const bytes = 8 * stride;
    let newest = 0;
    let remembered = 0;
    let stuck = false;
    let value = problem.evaluate(point, gradient);
    current.set(point);

    for (;;) {
      yield { value, gradient, stuck };
      const slope = kernels.findDirection(
        at.direction,
        at.gradient,
        bytes,
        at.steps,
        at.changes,
        at.curvatures,
        SLOTS,
        newest,
        remembered,
        at.scratch,
      );
      const reached = backtrack(problem, current, value, direction, slope, trial, trialGradient);
      stuck = Number.isNaN(reached) && remembered === 0;
      if (Number.isNaN(reached)) {
        remembered = 0;
        continue;
      }
      const slot = (newest + 1) % SLOTS;
      const curvesUp = kernels.takeStep(
        at.current,
        at.gradient,
        at.trial,
        at.trialGradient,
        bytes,
        at.steps + slot * bytes,
        at.changes + slot * bytes,
        at.curvatures + 8 * slot,
      );
      // Where the function curves down, the old pairs would keep the steps short, so they are forgotten.
      remembered = curvesUp ? Math.min(MEMORY, remembered + 1) : 0;
      if (curvesUp) newest = slot;
      point.set(current);
      value = reached;
    }
  } finally {
    close();
  }
}
