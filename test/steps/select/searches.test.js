import { backwardSearch, crossValidate, fit, gaMlp, gaSelector, geneticSearch, lda, pdmSelector } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../../src/core/random.js';
import {
  elect,
  mutate,
  rouletteWheel,
  sizePenalty,
  twoPointCrossover,
} from '../../../src/optimize/genetic-operators.js';
import { decodeNetwork } from '../../../src/steps/select/searches/ga-mlp.js';
import { describeContract } from '../../support/contract.js';
import { expectRejection } from '../../support/refusal.js';
import { simulate } from '../../support/simulate.js';

const small = { population: 6, generations: 2 };
describeContract(pdmSelector);
describeContract(gaSelector, { options: small });
describeContract(gaMlp, { options: { ...small, epochs: 20 } });

const total = (values) => values.reduce((a, b) => a + b, 0);
const chromosome = fc.uint8Array({ minLength: 30, maxLength: 30, max: 1 });

test('crossover exchanges one run of bits and loses none', async () => {
  await fc.assert(
    fc.property(chromosome, fc.nat(), (a, seed) => {
      const [first, second] = twoPointCrossover(
        createRandom(seed),
        a,
        a.map((bit) => 1 - bit),
      );
      expect(first.map((bit, i) => bit ^ a[i]).join('')).toMatch(/^0*1*0*$/);
      expect(first.every((bit, i) => bit + second[i] === 1)).toBe(true);
    }),
  );
});

test('mutation flips none at rate 0, all at rate 1, and the share asked for between', async () => {
  await fc.assert(
    fc.property(chromosome, fc.nat(), (bits, seed) => {
      expect([mutate(createRandom(seed), bits, 0), mutate(createRandom(seed), bits, 1)]).toEqual([
        bits,
        bits.map((bit) => 1 - bit),
      ]);
    }),
  );
  expect(total(mutate(createRandom(1), new Uint8Array(1e5), 0.01)) / 1e5).toBeCloseTo(0.01, 2.7);
});

test('election keeps out children less fit than both parents', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 4, maxLength: 4 }), (values) => {
      const elected = elect(values.slice(0, 2), values.slice(2), (fitness) => fitness);
      expect([elected[0], elected[1] >= Math.min(values[0], values[1])]).toEqual([Math.max(...values), true]);
    }),
  );
});

test('parents are drawn in proportion to fitness, and the penalty is half the mean', () => {
  const spin = rouletteWheel(createRandom(1), [1, 0, 3]);
  expect(total(Array.from({ length: 1e4 }, spin)) / 2e4).toBeCloseTo(0.75, 1.5);
  expect(sizePenalty([0.6, 0.8, 1])).toBeCloseTo(0.4, 14);
});

test('the best never worsens, keeps the size limit, and no chromosome is scored twice', async () =>
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 2, max: 9 }), async (seed, population) => {
      const seen = [];
      const fitness = (bits) => seen.push(bits.join('')) && total(bits) - 4;
      const { best, history, evaluations } = await geneticSearch({
        bits: 20,
        fitness,
        maxFeatures: 5,
        population,
        generations: 8,
        mutation: 0.1,
        seed,
      });
      expect(history.every((entry, i) => i === 0 || entry.best >= history[i - 1].best)).toBe(true);
      expect([total(best) <= 5, new Set(seen).size, seen.length]).toEqual([true, evaluations, evaluations]);
    }),
  ));

test('a genetic search finds a hidden pattern', async () => {
  const { best } = await geneticSearch({
    bits: 40,
    fitness: async (bits) => total(bits.map((bit, i) => Number(bit === i % 2))),
  });
  expect(best.join('')).toBe('01'.repeat(20));
  await expectRejection(geneticSearch({ bits: 4, fitness: () => NaN }), 'BAD_SCORE', 'finite');
});

test('a backward search drops the later item on a tie, and stops within the tolerance of the best', async () => {
  const worth = [0.5, 0, 0.01, 0, 0.25];
  const found = await backwardSearch({
    count: 5,
    tolerance: 0.02,
    score: (subset) => total(subset.map((item) => worth[item])),
  });
  expect(found).toMatchObject({ selected: [0, 4], eliminated: [3, 1, 2, 4, 0], searchScore: 0.75 });
  expect(found.history.map(({ size }) => size)).toEqual([5, 4, 3, 2, 1]);
});

test("the chromosome's settings span the paper's ranges, most significant bit first", () => {
  expect(decodeNetwork(new Uint8Array(13).fill(1))).toEqual({
    hidden: 16,
    init: 1,
    momentum: 0.95,
    learningRate: 0.1,
  });
  expect(decodeNetwork(Uint8Array.from('0001000000010', Number))).toEqual({
    hidden: 2,
    init: 0.125,
    momentum: 0.2,
    learningRate: 0.05,
  });
});

test('the searches keep the columns that matter, around any model', async () => {
  const data = simulate({ rows: 300, columns: 7, logOdds: (x) => 2 * x[1] - 2 * x[5] });
  expect((await fit(pdmSelector({ model: lda(), except: ['x0'] }), data)).features).toEqual(['x0', 'x1', 'x5']);
  const { selection } = await crossValidate(gaMlp({ population: 30, generations: 6, maxFeatures: 3 }), data, {
    folds: 2,
  });
  expect(selection.filter(({ share }) => share === 1).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['x1', 'x5']),
  );
});
