// A GRNN's leave-one-out search beside NumPy, then the other sequence and GRNN functions. All data is simulated.
import { dataset, fit, fitGrnn, grnn, hydrophilicityEncoder, hydrophilicityProfile, similarityGroups } from 'dxlearn';
import { simulateAntibodies } from '../support/antibodies.js';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { uniform, normal } = draws('grnn');
const matrix = (rows, columns, draw) => Array.from({ length: rows }, () => Array.from({ length: columns }, draw));
const outcomeOf = (X) => X.map(([a, b]) => Number(a - b + 0.3 * normal() > 0));

const X = matrix(2000, 240, uniform);
const y = outcomeOf(X);
const file = scratchFile('grnn.bin', Float64Array.from([...y, ...X.flat()]));
const spread = Array.from({ length: 20 }, (_, step) => 0.5 * 20 ** (step / 19));
const ours = await bestTime(() => fitGrnn(X, y, { spread }).spreadSearch.scores);
const numpy = runPeer('grnn.py', file, X.length, spread);
const gap = numpy && Math.max(...numpy.errors.map((error, step) => Math.abs(ours.result[step] / error - 1)));
report('GRNN leave-one-out, 2000 x 240, 20 spreads from 0.5 to 10', ours, {
  peer: 'NumPy',
  seconds: numpy?.seconds,
  target: 2,
  note: numpy && `errors agree to ${gap.toExponential(0)}`,
});

for (const [rows, columns] of [
  [80, 4],
  [569, 30],
  [279, 20_000],
  [6000, 20],
  [10_000, 20],
]) {
  const inputs = matrix(rows, columns, normal);
  const data = dataset(inputs, { outcome: outcomeOf(inputs) });
  const runs = rows < 1000 && columns < 1000 ? 50 : 2;
  const { seconds, result: model } = await bestTime(() => fit(grnn(), data), runs);
  report(`grnn() on ${rows} x ${columns}`, seconds, {
    note: `${model.step('grnn').spreadSearch.spreads.length} spreads`,
  });
  report(`  predicting ${rows} rows`, (await bestTime(() => model.predict(data), runs)).seconds);
}

for (const [families, size] of [
  [100, 5],
  [2000, 5],
  [10_000, 1],
]) {
  const data = dataset(simulateAntibodies({ families, size }), { outcome: 'binds' });
  const chains = data.table.names.map((name) => data.table.strings(name));
  const { seconds, result } = await bestTime(() => similarityGroups(chains), 1);
  report(`similarityGroups, ${families} families of ${size}`, seconds, { note: `${new Set(result).size} groups` });
  if (size === 1) continue;
  const encode = async () => (await fit(hydrophilicityEncoder(), data)).transform(data);
  report('  hydrophilicityEncoder', (await bestTime(encode, 3)).seconds);
  report(
    '  hydrophilicityProfile of each heavy chain',
    (await bestTime(() => chains[0].map((chain) => hydrophilicityProfile(chain)), 3)).seconds,
  );
}
