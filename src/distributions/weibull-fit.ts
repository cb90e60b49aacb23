import { tiltKernels } from '../kernels/tilt.js';
import { withWorkspace } from '../kernels/workspace.js';
import type { FamilyParams } from './families.js';
import { logRatio } from './logs.js';
import { refinePositive } from './newton.js';
import type { SampleStatistics } from './summary.js';

// Pads an odd count of logs to a pair. It lies so far below them that it gets no weight.
const FAR_BELOW = -1e30;

/**
 * The Weibull of greatest likelihood, and its mean log likelihood. Weight each log y by e^(k y): the shape is the k at
 * which their mean rises by 1 / k. The logs are taken from the greatest, so no power overflows.
 */
export function fitWeibull(sample: SampleStatistics): [FamilyParams['weibull'], number] {
  const logs = sample.logs();
  const count = logs.values.length;
  const top = logRatio(sample.greatest, sample.mean);
  const center = logs.mean - top;
  return withWorkspace(tiltKernels, { values: count + (count % 2), sums: 3 }, (kernels, { values, sums }) => {
    values.fill(FAR_BELOW, count).set(logs.values);
    const tilt = (shape: number): void =>
      kernels.tiltedSums(sums.byteOffset, values.byteOffset, values.byteLength, top, shape);
    // ln(k x rise) grows with ln k. Its sign brackets the root, which catches a step that an outlier sends too far.
    let low = 0;
    let high = Infinity;
    const stepAt = (shape: number): number => {
      tilt(shape);
      const tilted = sums[1] / sums[0];
      const rise = tilted - center;
      const spread = sums[2] / sums[0] - tilted * tilted;
      const step = -Math.log(shape * rise) / (1 + (shape * spread) / rise);
      if (step > 0) low = shape;
      else high = shape;
      const room = Math.log((step > 0 ? high : low) / shape);
      return Math.abs(step) < Math.max(1e-8, 0.75 * Math.abs(room)) ? step : room / 2;
    };
    const shape = refinePositive(Math.PI / Math.sqrt(6) / logs.sd, stepAt);
    tilt(shape);
    const logPower = Math.log(sums[0] / count);
    const meanLogLik = logRatio(shape, sample.mean) - logs.mean + shape * center - logPower - 1;
    return [{ shape, scale: Math.exp(logPower / shape) * sample.greatest }, meanLogLik];
  });
}
