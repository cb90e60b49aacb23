import * as plain from './network.kernel.js';
import wasm from './network.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of network.kernel.ts, for `openWorkspace`. */
export const networkKernels: KernelFile<typeof plain> = { plain, wasm };
