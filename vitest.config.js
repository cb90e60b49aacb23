import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { viteKernels } from './scripts/compile-kernel.js';
import { viteInlineScripts } from './scripts/inline-script.js';

export default defineConfig({
  plugins: [viteKernels, viteInlineScripts],
  resolve: {
    alias: [
      { find: /^dxlearn$/, replacement: resolve('src/entries/index.ts') },
      { find: '#dom', replacement: resolve('src/plot/dom.ts') },
      // Its package exports nothing to an ES module, so the build copies in the parts that are used.
      { find: /^sav-reader\//, replacement: `${resolve('node_modules/sav-reader')}/` },
      { find: /^dxlearn\/(\w+)$/, replacement: resolve('src/entries/$1.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.{js,ts}'],
    globalSetup: 'test/support/pack.js',
    setupFiles: ['test/support/setup.js'],
    testTimeout: 120_000,
    // Vitest would leave a core idle, which is half of a small machine.
    maxWorkers: '100%',
    // Loading the library afresh for each file would take minutes. A test that resets modules must reset them again.
    isolate: false,
  },
});
