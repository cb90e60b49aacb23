// Judges an antibody model by the lupus paper's random draws, and by folds that keep each family together.
// Its figures and its table by chain go to out/lupus.
//   node examples/lupus.js                                    simulated families whose labels are coin tosses
//   node examples/lupus.js labels.csv heavy.fasta light.fasta labels.csv has the columns id and binds (0 or 1)
import { dataset, fit, influentialRows, joinTables, readCsv, readFasta, tableFromRows } from 'dxlearn';
import { lupus } from 'dxlearn/papers';
import { comparisonPlot, hydrophilicityPlot, recipePlot, rocPlot } from 'dxlearn/plot';
import { resultRows, saveResults, suffixed } from './save-results.js';

async function readAntibodies(labels, heavy, light) {
  const chains = joinTables(await readFasta(heavy), await readFasta(light), { by: 'id' });
  const table = joinTables(await readCsv(labels, { types: { id: 'text' } }), chains, { by: 'id' });
  return table.withColumn('heavy', table.strings('sequence_1')).withColumn('light', table.strings('sequence_2'));
}

function simulateAntibodies() {
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const residue = () => 'ARNDCQEGHILKMFPSTWYV'[Math.floor(20 * random())];
  const mutated = (chain) => chain.map((letter) => (random() < 0.03 ? residue() : letter)).join('');
  const records = Array.from({ length: 200 }).flatMap((_, family) => {
    const [heavy, light] = [115, 105].map((length) => Array.from({ length: length + (family % 5) }, residue));
    const binds = Number(random() < 0.5);
    return [1, 2, 3].map((member) => ({
      id: `family${family}-${member}`,
      heavy: mutated(heavy),
      light: mutated(light),
      binds,
    }));
  });
  return tableFromRows(records);
}

const files = process.argv.slice(2);
if (![0, 3].includes(files.length)) throw new Error('Give three files: labels.csv heavy.fasta light.fasta');
const read = files.length > 0 ? await readAntibodies(...files) : simulateAntibodies();
// dataset would leave these rows out too. Doing it first keeps the identifiers in step with its rows.
const table = read.filter(({ binds, heavy, light }) => !Number.isNaN(binds) && Boolean(heavy || light));
const data = dataset(table, { outcome: 'binds', features: ['heavy', 'light'] });
console.log(`${data.rowCount} ${files.length > 0 ? 'antibodies' : 'simulated antibodies with nothing to learn'}`);

const { published, honest, baselines } = await lupus.reproduce(data, { chains: ['heavy', 'light'] });
const results = {
  published,
  honest,
  ...suffixed(published.comparisons, 'published'),
  ...suffixed(baselines, 'honest'),
};
console.table(resultRows(results));
for (const { message } of honest.warnings) console.log(`Note: ${message}`);

const ids = table.strings('id');
const [nearest] = influentialRows(await fit(lupus.recipe(), data), data.take([0]), { count: 3 });
console.log(`The prediction for ${ids[0]} rests on ${nearest.map(({ row }) => ids[row]).join(', ')}.`);

const [first] = data.table.take([0]).toRows();
const chains = Object.fromEntries(Object.entries(first).filter(([, sequence]) => sequence));
saveResults('lupus', {
  figures: {
    method: recipePlot(lupus.recipe()),
    profile: hydrophilicityPlot(chains, { title: ids[0] }),
    roc: rocPlot({ Published: published, Honest: honest }),
    comparison: comparisonPlot(results),
  },
  tables: { results: resultRows(results) },
});
