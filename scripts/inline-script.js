// Bundles a module with all that it imports, and serves the text to `import text from './x.ts?script'`.
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { esbuildKernels } from './compile-kernel.js';
import { esbuildSlimDependencies } from './slim-dependencies.js';
import { esbuildTrainingOnly } from './training-only.js';

const SUFFIX = '?script';

/** The files that went into the scripts, for the notices. */
export const inlinedFiles = new Set();

async function moduleText(id) {
  const { outputFiles, metafile } = await build({
    entryPoints: [id.slice(0, -SUFFIX.length)],
    bundle: true,
    format: 'iife',
    target: 'es2024',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    minify: true,
    lineLimit: 1000,
    write: false,
    metafile: true,
    banner: { js: '"use strict";' },
    plugins: [esbuildKernels, esbuildSlimDependencies, ...(id.includes('worker-main') ? [esbuildTrainingOnly] : [])],
  });
  for (const path of Object.keys(metafile.inputs)) inlinedFiles.add(path);
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}

/** The plugin for the package build. */
export const esbuildInlineScripts = {
  name: 'inline-scripts',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\?script$/ }, ({ path, resolveDir }) => ({
      path,
      namespace: 'script',
      pluginData: resolve(resolveDir, path),
    }));
    onLoad({ filter: /./, namespace: 'script' }, async ({ pluginData }) => ({
      contents: await moduleText(pluginData),
    }));
  },
};

/** The plugin for the tests. */
export const viteInlineScripts = {
  name: 'inline-scripts',
  enforce: 'pre',
  load: (id) => (id.endsWith(SUFFIX) ? moduleText(id) : undefined),
};
