import * as plain from './grnn.kernel.js';
import wasm from './grnn.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of grnn.kernel.ts, for `openWorkspace`. */
export const grnnKernels: KernelFile<typeof plain> = { plain, wasm };
