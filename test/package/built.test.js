// The build rewrites stdlib's files (scripts/slim-dependencies.js), and the other tests see only the source.
import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const positive = fc.double({ min: -6, max: 6, noNaN: true }).map((power) => 10 ** power);
const share = fc.oneof(
  fc.integer({ min: 0, max: 1e6 }).map((count) => count / 1e6),
  fc.double({ min: 0, max: 1, noNaN: true }),
);
const shape = fc.oneof(
  positive,
  fc.integer({ min: 1, max: 400 }).map((halves) => halves / 2),
);
const sample = fc.array(positive, { minLength: 12, maxLength: 12 }).map((values) => Float64Array.from(values));
const ARGUMENTS = {
  'beta-cdf': ['betaCdf', share, shape, shape],
  digamma: ['digamma', shape],
  'log-gamma': ['logGamma', shape],
  lowess: ['lowess', sample, sample],
  'normal-cdf': ['normalCdf', fc.integer({ min: -4e4, max: 4e4 }).map((z) => z / 1000)],
  'normal-quantile': ['normalQuantile', share],
  trigamma: ['trigamma', shape],
};

test.each(readdirSync('src/core/special').map((file) => file.slice(0, -3)))(
  "the built %s gives results identical to stdlib's own",
  async (file) => {
    const [name, ...arbitraries] = ARGUMENTS[file];
    const source = await import(`../../src/core/special/${file}.ts`);
    const built = await import(`../../dist/internal/${file}.js`);
    const property = fc.property(...arbitraries, (...values) => {
      expect(built[name](...values)).toEqual(source[name](...values));
    });
    await fc.assert(property, { numRuns: 2000 });
  },
);
