import * as plain from './lbfgs.kernel.js';
import wasm from './lbfgs.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of lbfgs.kernel.ts, for `openWorkspace`. */
export const lbfgsKernels: KernelFile<typeof plain> = { plain, wasm };
