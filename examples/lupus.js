// Judges an antibody model by the lupus paper's random draws, and by folds that keep each family together.
//
//   node examples/lupus.js                                    simulated families whose labels are coin tosses
//   node examples/lupus.js labels.csv heavy.fasta light.fasta labels.csv has the columns id and binds (0 or 1)
import { dataset, fit, influentialRows, joinTables, readCsv, readFasta, tableFromRows } from 'dxlearn';
import { lupus } from 'dxlearn/papers';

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
const table = read.filter(({ binds }) => !Number.isNaN(binds));
const data = dataset(table, { outcome: 'binds', features: ['heavy', 'light'] });
console.log(`${data.rowCount} ${files.length > 0 ? 'antibodies' : 'simulated antibodies with nothing to learn'}`);

const { published, honest, baselines } = await lupus.reproduce(data, { chains: ['heavy', 'light'] });
const area = ({ metrics: { auc } }) =>
  `${auc.estimate.toFixed(2)} (${auc.lower.toFixed(2)} to ${auc.upper.toFixed(2)})`;
console.log(`ROC area by the paper's draws: ${area(published)}`);
console.log(`ROC area on new families: ${area(honest)}`);
for (const [name, validation] of Object.entries(baselines)) console.log(`  ${name}: ${area(validation)}`);
for (const { message } of honest.warnings) console.log(`Note: ${message}`);

const ids = table.strings('id');
const [nearest] = influentialRows(await fit(lupus.recipe(), data), data.take([0]), { count: 3 });
console.log(`The prediction for ${ids[0]} rests on ${nearest.map(({ row }) => ids[row]).join(', ')}.`);
