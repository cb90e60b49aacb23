export { type Distribution, type DistributionFunctions, distribution } from './distribution.js';
export type { SkippedFamily } from './estimate.js';
export type { Family, FamilyParams, Law } from './families.js';
export {
  type DistributionFit,
  type FitQuality,
  fitDistribution,
  type RankDistributionsOptions,
  type Ranking,
  rankDistributions,
} from './fit-distribution.js';
export type { Goodness, QqPoints } from './goodness.js';
