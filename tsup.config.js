import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { esbuildKernels } from './scripts/compile-kernel.js';
import { esbuildInlineScripts } from './scripts/inline-script.js';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const publicEntries = Object.fromEntries(
  Object.keys(exports)
    .filter((path) => path !== './package.json')
    .map((path) =>
      path === '.' ? ['index', 'src/entries/index.ts'] : [path.slice(2), `src/entries/${path.slice(2)}.ts`],
    ),
);

// A bundler cannot shake CommonJS code out of a chunk, so each module that wraps some gets a chunk of its own.
const wrappers = Object.fromEntries(
  readdirSync('src/core/special').map((file) => [`internal/${file.slice(0, -3)}`, `src/core/special/${file}`]),
);

export default defineConfig({
  entry: { ...publicEntries, ...wrappers, command: 'src/cli/main.ts' },
  dts: process.env.DXLEARN_SKIP_TYPES ? false : { entry: publicEntries },
  format: 'esm',
  target: 'es2022',
  platform: 'neutral',
  splitting: true,
  clean: true,
  silent: true,
  esbuildPlugins: [esbuildKernels, esbuildInlineScripts],
  esbuildOptions(options) {
    options.mainFields = ['module', 'main'];
  },
});
