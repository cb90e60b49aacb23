// Fails when a folder of src imports from its own row or a later one, or when two files import each other.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { LAYERS } from './layers.js';

const folderOf = (file) => LAYERS.flat().find((folder) => file.startsWith(`${folder}/`));
const rowOf = (file) => LAYERS.findIndex((row) => row.includes(folderOf(file)));
const faults = [];
const importsOf = new Map();

for (const entry of readdirSync('src', { recursive: true })) {
  const file = entry.replaceAll(sep, '/');
  if (!file.endsWith('.ts')) continue;
  if (rowOf(file) < 0) faults.push(`src/${file} is in no row of scripts/layers.js`);
  const paths = readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g);
  const targets = Array.from(paths, ([, path]) => posix.join(posix.dirname(file), path).replace(/\.js$/, '.ts'));
  importsOf.set(file, targets);
  for (const target of targets) {
    const isBelow = rowOf(target) >= 0 && rowOf(target) < rowOf(file);
    if (!(isBelow || folderOf(target) === folderOf(file) || target.startsWith('../')))
      faults.push(`src/${file} may not import ${target}`);
  }
}

for (const [file, targets] of importsOf) {
  for (const target of new Set(targets))
    if (file < target && importsOf.get(target)?.includes(file))
      faults.push(`src/${file} and ${target} import each other`);
}

console.log(faults.length > 0 ? faults.join('\n') : 'The import layers hold.');
process.exitCode = faults.length > 0 ? 1 : 0;
