import * as plain from './trees.kernel.js';
import wasm from './trees.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of trees.kernel.ts, for `openWorkspace`. */
export const treeKernels: KernelFile<typeof plain> = { plain, wasm };
