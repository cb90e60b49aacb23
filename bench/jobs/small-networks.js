// 76 simulated rows of 4 inputs, 9 hidden units, 200 quasi-Newton iterations, 200 fits.

import { dataset, fit, mlp } from 'dxlearn';
import { reportBesideDeepbox } from '../peers/deepbox.js';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const FITS = 200;
const settings = { hidden: 9, decay: 0.02, epochs: 200 };
const { uniform, normal } = draws('small networks');
const rows = Array.from({ length: 76 }, () => Array.from({ length: 4 }, normal));
const outcome = rows.map(([a, b, c]) => Number(uniform() < 1 / (1 + Math.exp(b * c - 1.5 * a + b))));

async function meanObjective(fits, train) {
  let total = 0;
  for (let seed = 0; seed < fits; seed++) total += await train(seed);
  return total / fits;
}

const data = dataset(rows, { outcome });
const recipe = mlp({ ...settings, activation: 'logsig', tolerance: 0, scale: false });
const objectiveOf = (step) => async (seed) => (await fit(step, data, { seed })).step('mlp').networks[0].objective;
const objectives = (ours, theirs) => `objective ${ours.toFixed(2)} against ${theirs?.toFixed(2)}`;

const ours = await bestTime(() => meanObjective(FITS, objectiveOf(recipe)));
const file = scratchFile('rows.csv', `${rows.map((row, i) => [outcome[i], ...row]).join('\n')}\n`);
const nnet = runPeer('small_networks.R', file, FITS, settings.decay);
report('200 small networks', ours, {
  peer: 'R nnet',
  seconds: nnet?.seconds,
  target: 6,
  note: objectives(ours.result, nnet?.objective),
});

const { trainWithTensorflow } = await import('../peers/tensorflow.js');
const tanh = await bestTime(() => meanObjective(10, objectiveOf(mlp({ ...settings, tolerance: 0, scale: false }))), 3);
const tensorflow = await bestTime(
  () => meanObjective(10, (seed) => trainWithTensorflow(rows, outcome, { ...settings, seed })),
  3,
);
report('10 small networks', tanh, {
  peer: 'TensorFlow.js',
  seconds: tensorflow.seconds,
  target: 15,
  note: objectives(tanh.result, tensorflow.result),
});

const model = await fit(mlp({ ...settings, tolerance: 0, scale: false }), data);
await reportBesideDeepbox('10 small networks', { seconds: tanh.seconds, model }, data, { ...settings, fits: 10 });
