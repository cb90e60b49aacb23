export { DxError, type Warning } from '../core/errors.js';
export type { Model, Prediction, Predictions, Transformer } from '../recipe/model.js';
export { type LoadModelOptions, loadModel } from './load-model.js';
export { saveModel } from './save-model.js';
