// Turns the CommonJS dependencies that the build copies in into ES modules, from which a bundler drops what is unused.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';

// stdlib also runs on engines older than ES2015. Every engine that runs dxlearn has these.
const BUILT_IN = {
  'array-float64': 'Float64Array',
  'array-uint8': 'Uint8Array',
  'array-uint16': 'Uint16Array',
  'array-uint32': 'Uint32Array',
  'assert-has-generator-support': '() => true',
  'utils-define-property': 'Object.defineProperty',
  'utils-define-nonenumerable-read-only-property':
    '(object, key, value) => Object.defineProperty(object, key, { value })',
  // Only the reflection formulas for negative arguments use these, and dxlearn passes none.
  'math-base-special-sin': 'Math.sin',
  'math-base-special-cos': 'Math.cos',
  'math-base-special-tan': 'Math.tan',
};

// Each file of stdlib requires at its top, one module to a line, and exports one value.
function asModule(source) {
  return source
    .replace(/^var (\w+) = require\( ('[^']+') \);/gm, 'import $1 from $2;')
    .replace(/^var (\w+) = require\( ('[^']+') \)(\.\w+);/gm, 'import $1_ from $2; var $1 = $1_$3;')
    .replace(/^module\.exports = /m, 'export default ');
}

/** The plugin for every bundle. */
export const esbuildSlimDependencies = {
  name: 'slim-dependencies',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@stdlib\// }, ({ path }) => {
      const name = path.slice('@stdlib/'.length);
      return name in BUILT_IN ? { path: name, namespace: 'built-in' } : undefined;
    });
    onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({ contents: `export default ${BUILT_IN[path]};` }));
    onLoad({ filter: /@stdlib[\\/].*\.js$/ }, async ({ path }) => ({
      contents: asModule(await readFile(path, 'utf8')),
    }));
    // Its package exports one CommonJS file, but ships the modules that it was made from.
    onResolve({ filter: /^ml-matrix$/ }, () => ({ path: resolve('node_modules/ml-matrix/src/index.js') }));
  },
};
