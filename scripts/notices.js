// The licences of the code that the build copies in, found from the files that the bundler read.
import { readdirSync, readFileSync } from 'node:fs';

const PREFACE =
  'dxlearn holds parts of these packages, changed by bundling. Each licence follows the packages that it covers.\n';
// Its runtime is compiled into the kernels, which the bundler does not see.
const KERNEL_RUNTIME = 'node_modules/assemblyscript';

const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

function licencesOf(folder) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length > 0) return files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  const { name, author, license, homepage = '' } = manifestOf(folder);
  // seedrandom keeps its licence at the top of each source file. Some others only name their licence and author.
  if (name === 'seedrandom') return [readFileSync(`${folder}/lib/alea.js`, 'utf8').split('(function')[0]];
  if (!license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return [
    `By ${author?.name ?? author}, under the ${license} licence (https://spdx.org/licenses/${license}.html). ${homepage}`,
  ];
}

/** The text of a notices file, for the packages to which some paths belong. */
export function noticesFor(paths) {
  const folders = new Set(paths.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const holders = new Map();
  for (const folder of [...folders, KERNEL_RUNTIME].sort()) {
    for (const text of licencesOf(folder).map((each) => each.trim())) {
      holders.set(text, (holders.get(text) ?? new Set()).add(manifestOf(folder).name));
    }
  }
  const sections = Array.from(holders, ([text, names]) => `${[...names].join('\n')}\n\n${text}\n`);
  return [PREFACE, ...sections].join(`\n${'='.repeat(80)}\n\n`);
}
