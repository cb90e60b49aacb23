export { type CrossEntropyOptions, crossEntropyEncoder } from './cross-entropy.js';
export type { CrossEntropyCode, CrossEntropyState } from './cross-entropy-apply.js';
export type { HydrophilicityState, LengthRule } from './hydrophilicity-apply.js';
export { type HydrophilicityOptions, hydrophilicityEncoder } from './hydrophilicity-encoder.js';
export { hydrophilicityProfile, type ProfileOptions } from './hydrophilicity-profile.js';
export type { HydrophilicityScale } from './hydrophilicity-scales.js';
export { type SimilarityGroups, type SimilarityOptions, similarityGroups } from './similarity-groups.js';
