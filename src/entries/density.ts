export type { MissingOption, Vectorised } from '../core/sample.js';
export { type BandwidthRule, bandwidth } from '../density/bandwidth.js';
export { type DipTest, type DipTestOptions, dipTest } from '../density/dip-test.js';
export { type Kde, type KdeOptions, kde, type ModeOptions } from '../density/kde.js';
export { type Kde2d, type Kde2dOptions, kde2d } from '../density/kde2d.js';
export type { KernelName } from '../density/kernel-sum.js';
export type { Mode } from '../density/modes.js';
export type { Mode2d } from '../density/modes2d.js';
export type { Kernel2dName } from '../density/surface.js';
