import { bandwidth, dipTest, kde, kde2d } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { uniform, normal } = draws('density');
const x = new Float64Array(1e6).map(() => normal() + (uniform() < 0.3 ? 3 : 0));
const [few, at] = [x.subarray(0, 1e4), x.subarray(1e4, 2e4)];
const file = scratchFile('x.bin', x);
const python = runPeer('density.py', file, bandwidth(few));
const r = runPeer('density.R', file);

const thumb = await bestTime(() => kde(x).grid(1024), 10);
report('Density of 1e6 values on 1024 points', thumb, { peer: 'KDEpy', seconds: python?.grid, target: 2 });
const sj = await bestTime(() => kde(x, { bandwidth: 'sj' }).grid(1024), 10);
const bandwidths = `bandwidth ${bandwidth(x, 'sj').toFixed(4)} against ${r?.bandwidth.toFixed(4)}`;
report('The same with Sheather-Jones', sj, {
  peer: 'R density',
  seconds: r?.seconds,
  target: 3,
  note: bandwidths,
});
const exact = await bestTime(() => kde(few).pdf(at));
const difference = `relative difference ${Math.abs(exact.result[0] / python?.first - 1).toExponential(0)}`;
report('Exact density, 1e4 values at 1e4 points', exact, {
  peer: 'SciPy',
  seconds: python?.exact,
  target: 15,
  note: difference,
});

for (const size of [100, 10_000]) {
  const [a, b] = [x.subarray(0, size), x.subarray(size, 2 * size)];
  for (const [job, work] of Object.entries({
    'kde grid': () => kde(a).grid(),
    'kde modes': () => kde(a).modes(),
    'kde modes, Epanechnikov': () => kde(a, { kernel: 'epanechnikov' }).modes(),
    'bandwidth sj': () => bandwidth(a, 'sj'),
    'bandwidth ucv': () => bandwidth(a, 'ucv'),
    'kde2d grid': () => kde2d(a, b).grid(),
    'kde2d modes': () => kde2d(a, b).modes(),
    dipTest: () => dipTest(a),
  })) {
    report(`${job}, ${size} values`, await bestTime(work));
  }
}
