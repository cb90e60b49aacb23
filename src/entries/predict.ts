export type { BuiltInState } from '../catalog/appliers.js';
export type { ErrorCode, WarningCode } from '../core/codes.js';
export { DxError, type Warning } from '../core/errors.js';
export { type LoadModelOptions, loadModel } from '../predict/load-model.js';
export { type SaveModelOptions, saveModel } from '../predict/save-model.js';
export type { InputJsonSchema, PatientSchema } from '../recipe/json-schema.js';
export type { Model, Prediction, Predictions, Transformer } from '../recipe/model.js';
export type { PredictOptions } from '../recipe/predict.js';
