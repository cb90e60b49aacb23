import type { Declarations, StepState } from '../recipe/applier.js';
import { pipelineApplier } from '../steps/combine/pipeline-apply.js';
import { stackApplier } from '../steps/combine/stack-apply.js';
import { tuneApplier } from '../steps/combine/tune-apply.js';
import { classWeightsApplier } from '../steps/decide/class-weights-apply.js';
import { decisionThresholdApplier } from '../steps/decide/decision-threshold-apply.js';
import { recalibrateApplier } from '../steps/decide/recalibrate-apply.js';
import { crossEntropyEncoderApplier } from '../steps/encode/cross-entropy-encoder-apply.js';
import { hydrophilicityEncoderApplier } from '../steps/encode/hydrophilicity-encoder-apply.js';
import { ordinalEncoderApplier } from '../steps/encode/ordinal-encoder-apply.js';
import { quantileBinsApplier } from '../steps/encode/quantile-bins-apply.js';
import { targetEncodingApplier } from '../steps/encode/target-encoding-apply.js';
import { grnnApplier } from '../steps/models/grnn/grnn-apply.js';
import { fourierRidgeApplier } from '../steps/models/kernel/fourier-ridge-apply.js';
import { ldaApplier } from '../steps/models/linear/lda-apply.js';
import { logisticRegressionApplier } from '../steps/models/linear/logistic-regression-apply.js';
import { mlpApplier } from '../steps/models/network/mlp-apply.js';
import { pointsScoreApplier } from '../steps/models/points/points-score-apply.js';
import { boostedTreesApplier } from '../steps/models/trees/boosted-trees-apply.js';
import { forestApplier } from '../steps/models/trees/forest-apply.js';
import { imputeApplier } from '../steps/preprocess/impute-apply.js';
import { interactionsApplier } from '../steps/preprocess/interactions-apply.js';
import { oneHotApplier } from '../steps/preprocess/one-hot-apply.js';
import { rankTransformApplier } from '../steps/preprocess/rank-transform-apply.js';
import { rangeScaleApplier, standardizeApplier } from '../steps/preprocess/scale-apply.js';
import { splinesApplier } from '../steps/preprocess/splines-apply.js';
import { ardSelectorApplier } from '../steps/select/ard/ard-selector-apply.js';
import {
  entropyFilterApplier,
  pValueFilterApplier,
  randomFilterApplier,
  varianceFilterApplier,
} from '../steps/select/filters/filter-apply.js';
import { missingFilterApplier } from '../steps/select/filters/missing-filter-apply.js';
import { gaMlpApplier } from '../steps/select/searches/ga-mlp-apply.js';
import { gaSelectorApplier } from '../steps/select/searches/ga-selector-apply.js';
import { panelSelectorApplier } from '../steps/select/searches/panel-selector-apply.js';
import { pdmSelectorApplier } from '../steps/select/searches/pdm-selector-apply.js';
/** Every built-in kind of step that a model file may hold. It imports no training code. */
export const BUILT_IN_APPLIERS = [
  ardSelectorApplier,
  boostedTreesApplier,
  classWeightsApplier,
  crossEntropyEncoderApplier,
  decisionThresholdApplier,
  entropyFilterApplier,
  forestApplier,
  fourierRidgeApplier,
  gaMlpApplier,
  gaSelectorApplier,
  grnnApplier,
  hydrophilicityEncoderApplier,
  imputeApplier,
  interactionsApplier,
  ldaApplier,
  logisticRegressionApplier,
  missingFilterApplier,
  mlpApplier,
  oneHotApplier,
  ordinalEncoderApplier,
  pValueFilterApplier,
  panelSelectorApplier,
  pdmSelectorApplier,
  pipelineApplier,
  pointsScoreApplier,
  quantileBinsApplier,
  randomFilterApplier,
  rangeScaleApplier,
  rankTransformApplier,
  recalibrateApplier,
  splinesApplier,
  stackApplier,
  standardizeApplier,
  targetEncodingApplier,
  tuneApplier,
  varianceFilterApplier,
] as const;

type StateOfApplier<Each> = Each extends Declarations<infer Kind, infer State> ? StepState<Kind, State> : never;

/** The fitted state of any built-in step, told apart by `kind`. */
export type BuiltInState = StateOfApplier<(typeof BUILT_IN_APPLIERS)[number]>;
