import type { StepFactory } from '../recipe/define-step.js';
import { pipelineStep } from '../steps/combine/pipeline.js';
import { stackStep } from '../steps/combine/stack.js';
import { tuneStep } from '../steps/combine/tune.js';
import { classWeightsStep } from '../steps/decide/class-weights.js';
import { decisionThresholdStep } from '../steps/decide/decision-threshold.js';
import { recalibrateStep } from '../steps/decide/recalibrate.js';
import { crossEntropyEncoder } from '../steps/encode/cross-entropy-encoder.js';
import { hydrophilicityEncoder } from '../steps/encode/hydrophilicity-encoder.js';
import { ordinalEncoder } from '../steps/encode/ordinal-encoder.js';
import { quantileBins } from '../steps/encode/quantile-bins.js';
import { targetEncodingStep } from '../steps/encode/target-encoding.js';
import { grnn } from '../steps/models/grnn/grnn.js';
import { fourierRidge } from '../steps/models/kernel/fourier-ridge.js';
import { lda } from '../steps/models/linear/lda.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import { mlp } from '../steps/models/network/mlp.js';
import { pointsScore } from '../steps/models/points/points-score.js';
import { boostedTrees } from '../steps/models/trees/boosted-trees.js';
import { forest } from '../steps/models/trees/forest.js';
import { impute } from '../steps/preprocess/impute.js';
import { interactions } from '../steps/preprocess/interactions.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { rangeScale } from '../steps/preprocess/range-scale.js';
import { rankTransform } from '../steps/preprocess/rank-transform.js';
import { splines } from '../steps/preprocess/splines.js';
import { standardize } from '../steps/preprocess/standardize.js';
import { ardSelector } from '../steps/select/ard/ard-selector.js';
import { entropyFilter } from '../steps/select/filters/entropy-filter.js';
import { missingFilter } from '../steps/select/filters/missing-filter.js';
import { pValueFilter } from '../steps/select/filters/p-value-filter.js';
import { randomFilter } from '../steps/select/filters/random-filter.js';
import { varianceFilter } from '../steps/select/filters/variance-filter.js';
import { gaMlp } from '../steps/select/searches/ga-mlp.js';
import { gaSelector } from '../steps/select/searches/ga-selector.js';
import { panelSelector } from '../steps/select/searches/panel-selector.js';
import { pdmSelector } from '../steps/select/searches/pdm-selector.js';
/** Every built-in kind of step, for workers to fit. */
export const BUILT_IN_STEPS: readonly StepFactory[] = [
  ardSelector,
  boostedTrees,
  classWeightsStep,
  crossEntropyEncoder,
  decisionThresholdStep,
  entropyFilter,
  forest,
  fourierRidge,
  gaMlp,
  gaSelector,
  grnn,
  hydrophilicityEncoder,
  impute,
  interactions,
  lda,
  logisticRegression,
  missingFilter,
  mlp,
  oneHot,
  ordinalEncoder,
  pValueFilter,
  panelSelector,
  pdmSelector,
  pipelineStep,
  pointsScore,
  quantileBins,
  randomFilter,
  rangeScale,
  rankTransform,
  recalibrateStep,
  splines,
  stackStep,
  standardize,
  targetEncodingStep,
  tuneStep,
  varianceFilter,
];
