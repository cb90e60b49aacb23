export { type CrossEntropyOptions, crossEntropyEncoder } from './cross-entropy.js';
export type { CrossEntropyCode, CrossEntropyState } from './cross-entropy-apply.js';
