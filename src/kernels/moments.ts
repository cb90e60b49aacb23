import * as plain from './moments.kernel.js';
import wasm from './moments.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of moments.kernel.ts, for `openWorkspace`. */
export const momentsKernels: KernelFile<typeof plain> = { plain, wasm };
