// Deepbox's network, which takes a gradient step for each row. Only this benchmark needs it, so it is installed by hand.
import { logLoss } from 'dxlearn';
import { bestTime, report } from '../support/measure.js';

const deepbox = await import('deepbox').catch(() =>
  console.log('(Deepbox did not run: npm install --no-save deepbox)'),
);

/** Times `fits` networks of Deepbox beside ours, of which `ours.model` is one, and prints the row. */
export async function reportBesideDeepbox(job, ours, data, { hidden, decay, epochs, fits = 1, runs = 3 }) {
  if (!deepbox) return;
  const { tensor } = deepbox.ndarray;
  const [x, y] = [tensor(data.table.toRows().map(Object.values)), tensor([...data.outcome])];
  const settings = { hiddenLayerSizes: [hidden], activation: 'tanh', learningRate: 0.01, maxIter: epochs, tol: 0 };
  const train = () => new deepbox.ml.MLPClassifier({ ...settings, alpha: decay / data.rowCount }).fit(x, y);
  const { seconds, result } = await bestTime(() => Array.from({ length: fits }, train), runs);
  const theirs = result[0].predictProba(x).data.filter((_, at) => at % 2 === 1);
  const losses = [ours.model.predict(data).probability, theirs].map((probability) =>
    logLoss(data.outcome, probability).estimate.toFixed(3),
  );
  report(job, ours.seconds, {
    peer: 'Deepbox',
    seconds,
    target: 15,
    note: `training log loss ${losses.join(' against ')}`,
  });
}
