import * as plain from './algebra.kernel.js';
import wasm from './algebra.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of algebra.kernel.ts, for `openWorkspace`. */
export const algebraKernels: KernelFile<typeof plain> = { plain, wasm };
