import * as plain from './gaussian.kernel.js';
import wasm from './gaussian.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of gaussian.kernel.ts, for `openWorkspace`. */
export const gaussianKernels: KernelFile<typeof plain> = { plain, wasm };
