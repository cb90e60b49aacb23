// Networks with an output for each class beside nnet's, on simulated rows. Both run the same count of iterations.
import { dataset, fit, mlp } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { uniform, normal } = draws('softmax networks');
const settings = { hidden: 9, decay: 0.2, epochs: 200, activation: 'logsig', tolerance: 0, scale: false };

for (const [rowCount, width, classCount, fits] of [
  [150, 4, 3, 50],
  [1000, 20, 6, 3],
]) {
  const rows = Array.from({ length: rowCount }, () => Array.from({ length: width }, normal));
  const classes = Array.from({ length: classCount }, (_, index) => index);
  const outcome = rows.map((row) => {
    const noisy = classes.map((k) => 2 * row[k] + row[k] * row[k + 1] - Math.log(-Math.log(uniform())));
    return noisy.indexOf(Math.max(...noisy));
  });
  const data = dataset(rows, { outcome, classes });
  const ours = await bestTime(async () => {
    let total = 0;
    for (let seed = 0; seed < fits; seed++)
      total += (await fit(mlp(settings), data, { seed })).step('mlp').networks[0].objective;
    return total / fits;
  });
  const file = scratchFile('rows.csv', `${rows.map((row, i) => [outcome[i], ...row]).join('\n')}\n`);
  const nnet = runPeer('small_networks.R', file, fits, settings.decay);
  report(`${fits} softmax networks, ${rowCount} x ${width}, ${classCount} classes`, ours, {
    peer: 'R nnet',
    seconds: nnet?.seconds,
    target: 3,
    note: `objective ${ours.result.toFixed(2)} against ${nnet?.objective.toFixed(2)}`,
  });
}
