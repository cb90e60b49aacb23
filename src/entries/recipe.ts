export type { Sheet } from '../core/display.js';
export type { Random, Seed } from '../core/random.js';
export type { Scores } from '../core/scores.js';
export type { SearchMetric } from '../metrics/metric.js';
export type {
  Applier,
  ApplyContext,
  Declarations,
  FittedStep,
  ModelApplier,
  SheetContext,
  StateSchema,
  StepState,
  TransformApplier,
} from '../recipe/applier.js';
export type { ColumnOptions } from '../recipe/columns.js';
export {
  defineStep,
  type LearnerSpec,
  type ModelFactory,
  type ModelSpec,
  type StepFactory,
  type TransformFactory,
  type TransformSpec,
} from '../recipe/define-step.js';
export type { Executor, TaskHooks } from '../recipe/executor.js';
export { type Fitted, fit } from '../recipe/fit.js';
export { applyFitted, predictFitted } from '../recipe/fitted.js';
export { type Fold, type StratifiedFoldsOptions, stratifiedFolds } from '../recipe/folds.js';
export type { Formula } from '../recipe/formula.js';
export type { Patients } from '../recipe/inputs.js';
export type { InputJsonSchema, PatientSchema } from '../recipe/json-schema.js';
export type { FittedRecipe, Model, Prediction, Predictions, Transformer } from '../recipe/model.js';
export type { PredictOptions } from '../recipe/predict.js';
export { type ProgressBarOptions, progressBar } from '../recipe/progress-bar.js';
export type { RegressionEstimates } from '../recipe/regression-estimates.js';
export type { Progress, RunOptions } from '../recipe/run.js';
export type {
  Choice,
  FitContext,
  ModelStep,
  Predicting,
  Role,
  Shape,
  StatesOf,
  Step,
  Task,
  TaskResult,
  TransformStep,
} from '../recipe/step.js';
export { pipeline } from '../steps/combine/pipeline.js';
export { type StackOptions, stack } from '../steps/combine/stack.js';
export type { StackState } from '../steps/combine/stack-apply.js';
export { type TuneOptions, tune } from '../steps/combine/tune.js';
export type { TuneState } from '../steps/combine/tune-apply.js';
