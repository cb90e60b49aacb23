import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataset, readCsv } from 'dxlearn';
import { sharedData } from './data.js';

/** The folder of the benchmark, whose tables may not be copied into the repository. BENCHMARK names another. */
export const BENCHMARK_FOLDER = process.env.BENCHMARK ?? sharedData('../benchmark');

/** Each table of the benchmark, or the named ones, as a data set with its fixed folds and the peers' scores. */
export async function benchmarkSets(wanted = []) {
  const all = readdirSync(BENCHMARK_FOLDER).flatMap((file) => file.match(/^(.+)\.json$/)?.[1] ?? []);
  const sets = [];
  for (const name of wanted.length > 0 ? wanted : all) {
    const path = join(BENCHMARK_FOLDER, name);
    const { classes, positive, ordered, folds, peers } = JSON.parse(readFileSync(`${path}.json`, 'utf8'));
    const target = classes.length === 2 ? { positive } : { classes, ordered: Boolean(ordered) };
    const data = dataset(await readCsv(`${path}.csv`), { outcome: 'outcome', group: false, ...target });
    const rowsWhere = (test) => Int32Array.from(folds.keys()).filter((row) => test(folds[row]));
    const splits = [...new Set(folds)].sort().map((held) => ({
      train: rowsWhere((fold) => fold !== held),
      test: rowsWhere((fold) => fold === held),
    }));
    sets.push({ name, data, folds: splits, peers });
  }
  return sets;
}
