export * from './data/index.js';
export * from './metrics/index.js';
export * from './models/index.js';
export * from './predict/index.js';
export * from './preprocess/index.js';
export * from './recipe/index.js';
export * from './study/index.js';
export * from './validate/index.js';
