// What the likelihoods need of a sample. The families share it, so ranking them takes each logarithm once.
import { extent, mean } from '../core/arrays.js';
import { logShortfall } from './gamma-tail.js';
import { logRatio } from './logs.js';

/** The logarithms of positive values over their mean. */
export interface LogStatistics {
  readonly values: Float64Array;
  readonly mean: number;
  readonly sd: number;
  /** The log of the mean less the mean of the logs, with all its digits however close the values are. */
  readonly gap: number;
}

/** A sample of finite numbers. */
export interface SampleStatistics {
  readonly values: Float64Array;
  readonly least: number;
  readonly greatest: number;
  readonly mean: number;
  /** Worked out on the first call. */
  logs(): LogStatistics;
}

/** The standard deviation with divisor n. The deviations are squared in some `unit`, so that none overflows. */
export function deviationOf(values: Float64Array, center: number, unit: number): number {
  const perUnit = 1 / unit;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = (values[i] - center) * perUnit;
    squares += deviation * deviation;
  }
  return unit * Math.sqrt(squares / values.length);
}

function summariseLogs(sample: Float64Array, center: number, isNarrow: boolean): LogStatistics {
  const values = new Float64Array(sample.length);
  const logCenter = Math.log(center);
  const perCenter = 1 / center;
  let total = 0;
  let shortfall = 0;
  for (let i = 0; i < values.length; i++) {
    values[i] = isNarrow ? logRatio(sample[i], center) : Math.log(sample[i]) - logCenter;
    total += values[i];
    shortfall += logShortfall((sample[i] - center) * perCenter, values[i]);
  }
  const meanLog = total / values.length;
  return { values, mean: meanLog, sd: deviationOf(values, meanLog, 1), gap: shortfall / values.length };
}

/** Summarises a sample, which must not change afterwards. */
export function summarise(values: Float64Array): SampleStatistics {
  const [least, greatest] = extent(values);
  const center = mean(values);
  let logs: LogStatistics | undefined;
  return {
    values,
    least,
    greatest,
    mean: center,
    logs: () => (logs ??= summariseLogs(values, center, greatest < 2 * least)),
  };
}
