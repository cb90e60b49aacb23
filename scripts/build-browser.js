// Bundles the built package with its dependencies into dist/browser, for a page that has no bundler.
import { copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { noticesFor } from './notices.js';

const SUBPATHS = ['index', 'predict', 'parallel', 'plot', 'report', 'calculator'];

/** Writes dist/browser, and the notices of the code that it and dist hold. `copied` has the files that dist was made of. */
export async function buildForBrowsers(copied) {
  const { metafile } = await build({
    entryPoints: SUBPATHS.map((name) => `dist/${name}.js`),
    outdir: 'dist/browser',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'browser',
    target: 'es2024',
    minify: true,
    lineLimit: 500,
    legalComments: 'none',
    banner: { js: '/*! dxlearn: see LICENSE and THIRD-PARTY-NOTICES.txt */' },
    // The source's path aliases must not apply to the built files.
    tsconfigRaw: {},
    metafile: true,
    logOverride: { 'ignored-bare-import': 'silent' },
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(copied));
  writeFileSync('dist/browser/THIRD-PARTY-NOTICES.txt', noticesFor([...copied, ...Object.keys(metafile.inputs)]));
  copyFileSync('LICENSE', 'dist/browser/LICENSE');
}
