export { type LdaOptions, lda } from './lda.js';
export type { LdaState } from './lda-apply.js';
export type { LogisticState } from './logistic-apply.js';
export { type LogisticOptions, logisticRegression } from './logistic-regression.js';
export { mlp } from './mlp.js';
export type { MlpState, TrainedNetwork } from './mlp-apply.js';
export type { MlpOptions } from './mlp-options.js';
