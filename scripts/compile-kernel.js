// Compiles a kernel file to WebAssembly SIMD, and serves the bytes to `import bytes from './x.kernel.ts?wasm'`.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const SUFFIX = '?wasm';
const FLAGS = '-O3 --enable simd --runtime stub --noAssert --importMemory --noExportMemory'.split(' ');
const CACHE = 'node_modules/.cache/dxlearn-kernels';

/** A file as AssemblyScript should see it: on the SIMD back end, with the per-lane helpers inlined. */
function readSource(folder, name) {
  const text = readFileSync(join(folder, name === 'lanes.ts' ? 'lanes.simd.ts' : name), 'utf8');
  const inlined = name === 'lanes.ts' || name === 'elementary.ts';
  return (inlined ? text.replace(/^(export )?function /gm, '@inline $&') : text).replace(/(from '.+)\.js'/g, "$1'");
}

function collectSources(folder, name, sources = {}) {
  sources[name] = readSource(folder, name);
  for (const [, imported] of sources[name].matchAll(/from '\.\/(.+)'/g)) {
    if (!sources[`${imported}.ts`]) collectSources(folder, `${imported}.ts`, sources);
  }
  return sources;
}

// The helpers of products.ts are whole loops, so inlining them adds size and no speed. The trees' small ones need it.
const flagsFor = (sources) => ('products.ts' in sources ? [...FLAGS, '--shrinkLevel', '1'] : FLAGS);

async function compile(entry, sources) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main([entry, '--outFile', 'kernel.wasm', ...flagsFor(sources)], {
    readFile: (name) => sources[basename(name)] ?? null,
    writeFile: (_, contents) => {
      binary = contents;
    },
    listFiles: () => [],
  });
  if (error) throw new Error(`${entry} did not compile:\n${stderr}`);
  return binary;
}

async function moduleText(path) {
  const sources = collectSources(dirname(path), basename(path));
  const compiler = readFileSync('node_modules/assemblyscript/package.json', 'utf8');
  const key = createHash('sha256').update(JSON.stringify([sources, flagsFor(sources), compiler]));
  const cached = join(CACHE, key.digest('hex'));
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, await compile(basename(path), sources));
    renameSync(`${cached}.${process.pid}`, cached);
  }
  // Hexadecimal keeps repeated bytes alike wherever they start, so it gzips a quarter smaller than base64.
  return `export default '${readFileSync(cached, 'hex')}';`;
}

/** The plugin for the package build. */
export const esbuildKernels = {
  name: 'kernels',
  setup(build) {
    build.onResolve({ filter: /\?wasm$/ }, ({ path }) => ({ path, namespace: 'kernel' }));
    build.onLoad({ filter: /./, namespace: 'kernel' }, async ({ path }) => ({
      contents: await moduleText(resolve('src/kernels', path.slice(0, -SUFFIX.length))),
    }));
  },
};

/** The plugin for the tests. */
export const viteKernels = {
  name: 'kernels',
  enforce: 'pre',
  load: (id) => (id.endsWith(SUFFIX) ? moduleText(id.slice(0, -SUFFIX.length)) : undefined),
};
