import * as plain from './tree-scoring.kernel.js';
import wasm from './tree-scoring.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of tree-scoring.kernel.ts, for `openWorkspace`. */
export const treeScoringKernels: KernelFile<typeof plain> = { plain, wasm };
