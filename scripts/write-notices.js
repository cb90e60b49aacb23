// Writes the licences of the code that the build copies into dist: the special functions, the kernels' runtime, and
// what the worker script bundles.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
const special = Object.keys(manifestOf('.').devDependencies).filter((name) => name.startsWith('@stdlib/'));
const packages = new Set([...special, 'fastest-levenshtein', 'ml-matrix', 'seedrandom']);
for (const name of packages) {
  for (const needed of Object.keys(manifestOf(`node_modules/${name}`).dependencies ?? {})) {
    if (!name.startsWith('@stdlib/') || needed.startsWith('@stdlib/')) packages.add(needed);
  }
}

const holders = new Map();
for (const name of [...packages, 'assemblyscript'].sort()) {
  const files = readdirSync(`node_modules/${name}`).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  // seedrandom keeps its licence at the top of each source file.
  const texts =
    files.length > 0
      ? files.map((file) => readFileSync(`node_modules/${name}/${file}`, 'utf8'))
      : [readFileSync(`node_modules/${name}/lib/alea.js`, 'utf8').split('(function')[0]];
  for (const text of texts) holders.set(text.trim(), [...(holders.get(text.trim()) ?? []), name]);
}
const sections = Array.from(holders, ([text, names]) => `${names.join('\n')}\n\n${text}\n`);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', sections.join(`\n${'='.repeat(80)}\n\n`));
