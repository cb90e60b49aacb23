import { bandwidth, dipTest, kde, kde2d } from 'dxlearn';
import { expect } from 'vitest';
import { eachCase, expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';

eachCase('bandwidth', ({ x, expected, tolerance }) => {
  const { nrd0, nrd, sjDpi, sjSte, ucv, epanechnikovHalfWidth } = expected ?? { sjDpi: null, sjSte: null };
  for (const [rule, value] of Object.entries({
    nrd0,
    nrd,
    'sj-dpi': sjDpi,
    sj: sjSte,
    ucv,
    paper: epanechnikovHalfWidth / Math.sqrt(5),
  })) {
    if (value === null || value === 0) expectRefusal(() => bandwidth(x, rule), 'NO_SPREAD', rule);
    else if (value) expectClose(bandwidth(x, rule), value, tolerance, rule);
  }
});

eachCase('kde1d', ({ x, weights, weighted, kernel, bandwidth, transform, at, expected, tolerance }) => {
  const estimate = kde(x, {
    kernel,
    bandwidth,
    weights: weighted ? weights : undefined,
    transform: transform === 'log' ? 'log' : undefined,
  });
  expectClose({ density: estimate.pdf(at), logDensity: estimate.logPdf(at) }, expected, tolerance);
});

eachCase('modes', ({ x, kernel, bandwidth, expected, tolerance }) => {
  const modes = kde(x, { kernel, bandwidth }).modes({ minProminence: 0 });
  const [locations, densities, prominences] = ['x', 'density', 'prominence'].map((key) =>
    modes.toSorted((a, b) => a.x - b.x).map((mode) => mode[key]),
  );
  expectClose({ main: modes[0].x, locations, densities, prominences }, expected, tolerance);
});

eachCase('kde2d', ({ X, kernel, h, H, at, expected, tolerance }) => {
  const options = H
    ? { bandwidth: [Math.sqrt(H[0][0]), Math.sqrt(H[1][1])], correlation: H[0][1] / Math.sqrt(H[0][0] * H[1][1]) }
    : {
        kernel: { gaussianProduct: 'gaussian', epanechnikovRadial: 'epanechnikov' }[kernel] ?? kernel,
        bandwidth: h.map((width) => width / Math.sqrt({ epanechnikovRadial: 6, epanechnikovProduct: 5 }[kernel] ?? 1)),
      };
  const { pdf } = kde2d(
    X.map(([a]) => a),
    X.map(([, b]) => b),
    options,
  );
  expectClose(
    at.map(([a, b]) => pdf(a, b)),
    expected.density,
    tolerance,
  );
});

eachCase('dip', ({ x, expected, info, tolerance }) => {
  const { statistic, pValue } = dipTest(x);
  expectClose(statistic, expected.dip, tolerance);
  // The table is good to 0.01, and the simulation has a standard error of up to 0.011.
  expect(Math.abs(pValue - info.pTable)).toBeLessThan(0.045);
});
