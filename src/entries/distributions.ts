export { type Distribution, type DistributionFunctions, distribution } from '../distributions/distribution.js';
export type { SkippedFamily } from '../distributions/estimate.js';
export type { Family, FamilyParams, Law } from '../distributions/families.js';
export {
  type DistributionFit,
  type FitQuality,
  fitDistribution,
  type RankDistributionsOptions,
  type Ranking,
  rankDistributions,
} from '../distributions/fit-distribution.js';
export type { Goodness, QqPoints } from '../distributions/goodness.js';
