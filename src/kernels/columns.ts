import * as plain from './columns.kernel.js';
import wasm from './columns.kernel.ts?wasm';
import type { KernelFile } from './workspace.js';

/** The kernels of columns.kernel.ts, for `openWorkspace`. */
export const columnsKernels: KernelFile<typeof plain> = { plain, wasm };
