import * as plain from './tilt.kernel.js';
import wasm from './tilt.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of tilt.kernel.ts, for `openWorkspace`. */
export const tiltKernels: KernelFile<typeof plain> = { plain, wasm };
