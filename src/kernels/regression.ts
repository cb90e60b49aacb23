import * as plain from './regression.kernel.js';
import wasm from './regression.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of regression.kernel.ts, for `openWorkspace`. */
export const regressionKernels: KernelFile<typeof plain> = { plain, wasm };
