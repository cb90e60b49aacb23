export { DxError, type Warning } from '../core/errors.js';
export type { Model, Prediction, Predictions, Transformer } from '../recipe/model.js';
export { type LoadOptions, loadModel } from './load-model.js';
export { saveModel } from './save-model.js';
