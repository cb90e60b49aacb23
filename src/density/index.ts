export type { MissingOption, Vectorised } from '../core/sample.js';
export { type BandwidthRule, bandwidth } from './bandwidth.js';
export { type DipTest, type DipTestOptions, dipTest } from './dip-test.js';
export { type Kde, type KdeOptions, kde, type ModeOptions } from './kde.js';
export { type Kde2d, type Kde2dOptions, kde2d } from './kde2d.js';
export type { KernelName } from './kernel-sum.js';
export type { Mode } from './modes.js';
export type { Mode2d } from './modes2d.js';
export type { Kernel2dName } from './surface.js';
