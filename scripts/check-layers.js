// Fails when a folder of src imports from its own row or a later one.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { LAYERS } from './layers.js';

const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));
const faults = [];

for (const file of readdirSync('src', { recursive: true })) {
  if (!file.endsWith('.ts') || !file.includes(sep)) continue;
  const [folder] = file.split(sep);
  if (rowOf(folder) < 0) faults.push(`src/${folder} is in no row of scripts/layers.js`);
  for (const [, path] of readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
    const [target] = join(dirname(file), path).split(sep);
    const allowed = target === folder || target === '..' || (rowOf(target) >= 0 && rowOf(target) < rowOf(folder));
    if (!allowed) faults.push(`src/${file} may not import ${path}`);
  }
}

console.log(faults.length > 0 ? faults.join('\n') : 'The import layers hold.');
process.exitCode = faults.length > 0 ? 1 : 0;
