// Five families fitted to simulated skewed values, then the other functions and steps of the periodontitis paper.
import { ardSelector, crossEntropyEncoder, dataset, fit, fitDistribution, lda, rankDistributions } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const families = ['normal', 'exponential', 'weibull', 'pareto', 'gamma'];
const { uniform, normal } = draws('fits');
// A gamma of shape 3 and scale 20.
const skewed = () => -20 * Math.log((1 - uniform()) * (1 - uniform()) * (1 - uniform()));

for (const [count, runs] of [
  [1e6, 6],
  [100, 200],
]) {
  const x = Float64Array.from({ length: count }, skewed);
  const ours = await bestTime(() => rankDistributions(x, { families }), runs);
  const scipy = runPeer('fits.py', scratchFile('values.bin', x), runs);
  const shortfall = scipy && Math.max(...ours.result.fits.map(({ family, logLik }) => scipy.logLiks[family] - logLik));
  report(`five families, ${count} values`, ours, {
    peer: 'SciPy',
    seconds: scipy?.seconds,
    target: count > 100 ? 25 : undefined,
    note: scipy && `log likelihood at most ${shortfall.toExponential(0)} below the peer's`,
  });
  const gamma = fitDistribution(x, 'gamma');
  report(`KS, AD and CvM of a gamma, ${count} values`, (await bestTime(gamma.goodness, runs)).seconds);
  report(`up to 1000 Q-Q points of a gamma, ${count} values`, (await bestTime(() => gamma.qq(1000), runs)).seconds);
}

for (const [recipe, rows, columns] of [
  [crossEntropyEncoder(), 76, 4],
  [crossEntropyEncoder(), 600, 30],
  [crossEntropyEncoder(), 100_000, 10],
  [ardSelector(), 76, 10],
  [ardSelector(), 2000, 30],
  [ardSelector(), 200, 300],
  [lda(), 76, 4],
  [lda(), 20_000, 100],
  [lda(), 200, 10_000],
]) {
  const matrix = Array.from({ length: rows }, () => Array.from({ length: columns }, skewed));
  const data = dataset(matrix, { outcome: matrix.map(([a, b]) => a - b > 30 * normal()) });
  report(`${recipe.kind}, ${rows} x ${columns}`, (await bestTime(() => fit(recipe, data), 3)).seconds);
}
