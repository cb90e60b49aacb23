import * as plain from './network-forward.kernel.js';
import wasm from './network-forward.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of network-forward.kernel.ts, for `openWorkspace`. */
export const forwardKernels: KernelFile<typeof plain> = { plain, wasm };
