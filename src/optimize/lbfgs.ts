import { addScaled } from '../core/arrays.js';
import { algebraKernels } from '../kernels/algebra.js';
import { openWorkspace, padded } from '../kernels/workspace.js';
import { backtrack } from './line-search.js';
import { type Epoch, type Problem, setScaled } from './problem.js';

const MEMORY = 10;
// One spare slot takes each new pair, which may yet be rejected.
const SLOTS = MEMORY + 1;

/** Limited-memory BFGS (Nocedal 1980): a quasi-Newton step from the last few steps and gradient changes. */
export function* lbfgs(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const size = point.length;
  const stride = padded(size);
  const { kernels, arrays, close } = openWorkspace(algebraKernels, {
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
    const { gradient, direction, trial, trialGradient, steps, changes, curvatures, scratch } = arrays;
    const ring = (all: Float64Array): Float64Array[] =>
      Array.from({ length: SLOTS }, (_, slot) => all.subarray(slot * stride, slot * stride + size));
    const stepAt = ring(steps);
    const changeAt = ring(changes);
    const dot = (a: Float64Array, b: Float64Array): number => kernels.dot(a.byteOffset, b.byteOffset, 8 * stride);
    let newest = 0;
    let remembered = 0;
    let stuck = false;
    let value = problem.evaluate(point, gradient);

    for (;;) {
      yield { value, gradient, stuck };
      setScaled(direction, remembered > 0 ? -1 : -1 / Math.sqrt(dot(gradient, gradient) || 1), gradient);
      if (remembered > 0) {
        kernels.applyInverseHessian(
          direction.byteOffset,
          8 * stride,
          steps.byteOffset,
          changes.byteOffset,
          curvatures.byteOffset,
          SLOTS,
          newest,
          remembered,
          scratch.byteOffset,
        );
      }
      const reached = backtrack(problem, point, value, direction, dot(direction, gradient), trial, trialGradient);
      stuck = Number.isNaN(reached) && remembered === 0;
      if (Number.isNaN(reached)) {
        remembered = 0;
        continue;
      }
      const slot = (newest + 1) % SLOTS;
      addScaled(stepAt[slot], trial, -1, point);
      addScaled(changeAt[slot], trialGradient, -1, gradient);
      curvatures[slot] = dot(stepAt[slot], changeAt[slot]);
      // Where the function curves down, the old pairs would keep the steps short, so they are forgotten.
      if (curvatures[slot] > 1e-10 * dot(changeAt[slot], changeAt[slot])) {
        newest = slot;
        remembered = Math.min(MEMORY, remembered + 1);
      } else {
        remembered = 0;
      }
      point.set(trial);
      gradient.set(trialGradient);
      value = reached;
    }
  } finally {
    close();
  }
}
