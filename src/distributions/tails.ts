import { type Family, type Formulas, type Law, lowerEnd } from './families.js';
import { gammaLogTail } from './gamma-tail.js';
import { logComplement, logRatio } from './logs.js';
import { normalLogCdf } from './normal-tail.js';

// Three families have a survival of e^-H. Where H is tiny it is the lower tail itself, and its log does not underflow.
function fromHazard(logHazard: number, upper: boolean): number {
  if (upper) return -Math.exp(logHazard);
  return logHazard < -40 ? logHazard : logComplement(-Math.exp(logHazard));
}

const LOG_TAILS: Formulas<[x: number, upper: boolean]> = {
  normal: ({ mean, sd }, x, upper) => normalLogCdf((upper ? mean - x : x - mean) / sd),
  exponential: ({ rate }, x, upper) => fromHazard(logRatio(x, 1 / rate), upper),
  weibull: ({ shape, scale }, x, upper) => fromHazard(shape * logRatio(x, scale), upper),
  pareto: ({ shape, min }, x, upper) => fromHazard(Math.log(shape * logRatio(x, min)), upper),
  gamma: gammaLogTail,
  lognormal: ({ meanlog, sdlog }, x, upper) => normalLogCdf(((upper ? -1 : 1) * (Math.log(x) - meanlog)) / sdlog),
};

/** The log of the mass below x, or with `upper` above it. It stays finite where the mass itself underflows. */
export function logTail<Name extends Family>(law: Law<Name>, x: number, upper = false): number {
  if (Number.isNaN(x)) return NaN;
  if (x <= lowerEnd(law as Law)) return upper ? 0 : -Infinity;
  if (x === Infinity) return upper ? -Infinity : 0;
  return LOG_TAILS[law.family](law.params, x, upper);
}
