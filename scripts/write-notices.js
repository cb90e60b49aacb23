// Writes the licences of the code that the build copies into dist: the special functions, the kernels' runtime, the
// SPSS parser, and what the worker script bundles.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
const special = Object.keys(manifestOf('.').devDependencies).filter((name) => name.startsWith('@stdlib/'));
const packages = new Set([...special, 'fastest-levenshtein', 'ml-matrix', 'sav-reader', 'seedrandom']);
for (const name of packages) {
  for (const needed of Object.keys(manifestOf(`node_modules/${name}`).dependencies ?? {})) {
    if (!name.startsWith('@stdlib/') || needed.startsWith('@stdlib/')) packages.add(needed);
  }
}

// seedrandom keeps its licence at the top of each source file. sav-reader only names its licence and author.
function licenceWithoutFile(name) {
  if (name === 'seedrandom') return readFileSync('node_modules/seedrandom/lib/alea.js', 'utf8').split('(function')[0];
  const { author, license, homepage } = manifestOf(`node_modules/${name}`);
  return `By ${author}, under the ${license} licence (https://spdx.org/licenses/${license}.html). ${homepage}`;
}

const holders = new Map();
for (const name of [...packages, 'assemblyscript'].sort()) {
  const files = readdirSync(`node_modules/${name}`).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts =
    files.length > 0
      ? files.map((file) => readFileSync(`node_modules/${name}/${file}`, 'utf8'))
      : [licenceWithoutFile(name)];
  for (const text of texts) holders.set(text.trim(), [...(holders.get(text.trim()) ?? []), name]);
}
const sections = Array.from(holders, ([text, names]) => `${names.join('\n')}\n\n${text}\n`);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', sections.join(`\n${'='.repeat(80)}\n\n`));
