import * as plain from './fourier.kernel.js';
import wasm from './fourier.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of fourier.kernel.ts, for `openWorkspace`. */
export const fourierKernels: KernelFile<typeof plain> = { plain, wasm };
