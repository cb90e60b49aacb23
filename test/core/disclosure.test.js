import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundOutwards, safeCuts, safeMedian, safeQuantile, safeRange } from '../../src/core/disclosure.js';

const settings = { seed: 5, numRuns: 300 };
const columns = fc
  .tuple(
    fc.array(fc.oneof(fc.integer({ min: -3, max: 6 }), fc.integer({ min: -5000, max: 5000 })), {
      minLength: 1,
      maxLength: 120,
      size: 'max',
    }),
    fc.constantFrom(1, 0.1, 1e-170, 1e160),
  )
  .map(([values, unit]) => Float64Array.from(values, (value) => value * unit).sort());
const countOf = (values, wanted) => values.filter((value) => value === wanted).length;
const isRare = (values, value) => value !== 0 && countOf(values, value) > 0 && countOf(values, value) < 5;

test('a range is rounded outwards to round numbers, and never across zero', () => {
  expect(roundOutwards(18.3, 91.7)).toEqual([15, 95]);
  expect(roundOutwards(20, 90)).toEqual([15, 95]);
  expect(roundOutwards(0.013, 0.71)).toEqual([0.01, 0.75]);
  expect(safeRange([0, 0, 0, 0, 0, 1, 1, 1, 1, 1, NaN])).toEqual([0, 1]);
});

test('a safe range holds every value, and ends on none that is rare', async () => {
  await fc.assert(
    fc.property(columns, (values) => {
      const [low, high] = safeRange(values);
      return low <= values[0] && high >= values.at(-1) && !isRare(values, low) && !isRare(values, high);
    }),
    settings,
  );
});

test('safe quantiles are never a rare value, and the quick median agrees with them', async () => {
  await fc.assert(
    fc.property(columns, fc.double({ min: 0, max: 1, noNaN: true }), (values, share) => {
      expect(isRare(values, safeQuantile(values, share))).toBe(false);
      expect(safeMedian(values.toReversed())).toBe(safeQuantile(values, 0.5));
    }),
    settings,
  );
  const even = Float64Array.from({ length: 101 }, (_, i) => i);
  expect(safeQuantile(even, 0.255)).toBeCloseTo(25.5, 12);
  expect(safeQuantile(even, 0.5)).toBeCloseTo(50.25, 12);
});

test('safe cuts leave five patients in every bin, and fall on nobody', async () => {
  await fc.assert(
    fc.property(columns, fc.integer({ min: 2, max: 64 }), (values, bins) => {
      const edges = [-Infinity, ...safeCuts(values, bins), Infinity];
      expect(edges.length - 1).toBeLessThanOrEqual(bins);
      for (let i = 1; i < edges.length; i++) {
        const inside = values.filter((value) => value > edges[i - 1] && value < edges[i]).length;
        expect(inside).toBeGreaterThanOrEqual(Math.min(5, values.length));
        expect(countOf(values, edges[i])).toBe(0);
      }
    }),
    settings,
  );
  expect([
    ...safeCuts(
      Float64Array.from({ length: 100 }, (_, i) => Number(i >= 93)),
      4,
    ),
  ]).toEqual([0.5]);
  expect(
    [
      ...safeCuts(
        Float64Array.from({ length: 100 }, (_, i) => i),
        4,
      ),
    ].map((cut) => +cut.toFixed(9)),
  ).toEqual([24.5, 49.5, 74.5]);
});
