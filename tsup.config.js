import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { buildForBrowsers } from './scripts/build-browser.js';
import { esbuildKernels } from './scripts/compile-kernel.js';
import { esbuildInlineScripts, inlinedFiles } from './scripts/inline-script.js';
import { esbuildSlimDependencies } from './scripts/slim-dependencies.js';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const publicEntries = Object.fromEntries(
  Object.keys(exports)
    .filter((path) => path !== './package.json')
    .map((path) =>
      path === '.' ? ['index', 'src/entries/index.ts'] : [path.slice(2), `src/entries/${path.slice(2)}.ts`],
    ),
);

// stdlib sets up tables as it loads, which a bundler cannot shake out of a chunk. So each function gets a chunk of its own.
const wrappers = Object.fromEntries(
  readdirSync('src/core/special').map((file) => [`internal/${file.slice(0, -3)}`, `src/core/special/${file}`]),
);

// The two sides of "#dom" in package.json, between which the user's runtime or bundler chooses.
const doms = { 'internal/dom': 'src/plot/dom.ts', 'internal/dom-page': 'src/plot/dom-page.ts' };

// esbuild fills in `import * as kernels` with a bare call, which would keep every kernel of a chunk in a user's bundle.
const pureNamespaces = {
  name: 'pure-namespaces',
  renderChunk: (code) => ({
    code: code.replace(
      /^var (\w+) = \{\};\n__export\(\1, (\{[^}]*\})\);/gm,
      'var $1 = /* @__PURE__ */ ((all) => (__export(all, $2), all))({});',
    ),
  }),
};

let copiedFiles = [];
const listCopiedFiles = {
  name: 'list-copied-files',
  setup: ({ onEnd }) =>
    onEnd(({ metafile }) => {
      copiedFiles = [...Object.keys(metafile?.inputs ?? {}), ...inlinedFiles];
    }),
};

export default defineConfig({
  entry: { ...publicEntries, ...wrappers, ...doms, command: 'src/cli/main.ts' },
  dts: process.env.DXLEARN_SKIP_TYPES ? false : { entry: publicEntries },
  format: 'esm',
  target: 'es2024',
  platform: 'neutral',
  splitting: true,
  clean: true,
  silent: true,
  esbuildPlugins: [esbuildKernels, esbuildInlineScripts, esbuildSlimDependencies, listCopiedFiles],
  plugins: [pureNamespaces],
  onSuccess: () => buildForBrowsers(copiedFiles),
  esbuildOptions(options) {
    options.external = ['#dom'];
    options.mainFields = ['module', 'main'];
  },
});
