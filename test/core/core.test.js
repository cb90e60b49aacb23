import { mlp } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantileInPlace } from '../../src/core/quantile.js';
import { createRandom, deriveSeed, shuffle } from '../../src/core/random.js';
import { expectRefusal } from '../support/refusal.js';

test('an option error names the option, its owner, what is allowed and what was given', () => {
  expectRefusal(
    () => mlp({ hidden: 2.5 }),
    'BAD_OPTION',
    'mlp: "hidden" must be a whole number of at least 1, but was 2.5.',
  );
  expectRefusal(() => mlp({ decays: 1 }), 'BAD_OPTION', 'no option "decays"', 'decay, starts');
  expectRefusal(() => mlp(JSON.parse('{"__proto__": 1}')), 'BAD_OPTION', '__proto__');
  expectRefusal(() => mlp(8), 'BAD_OPTION', 'must be an object');
});

test('a recipe keeps its own copy of a list, and drops undefined options', () => {
  const decay = [1, 2];
  const recipe = mlp({ decay, hidden: undefined });
  decay.push(3);
  expect(recipe.options).toStrictEqual({ decay: [1, 2] });
});

test('selecting a quantile agrees with sorting', async () => {
  const values = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 60 });
  await fc.assert(
    fc.property(values, fc.double({ min: 0, max: 1, noNaN: true }), (list, share) => {
      const sorted = new Float64Array(list).sort();
      const position = share * (list.length - 1);
      const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
      expect(quantileInPlace(new Float64Array(list), share)).toBeCloseTo(below + (position % 1) * (above - below), 12);
    }),
  );
});

test('streams of neighbouring positions are uniform and unrelated', () => {
  const firsts = Array.from({ length: 4000 }, (_, fold) => createRandom(deriveSeed(1, 'fold', fold))() - 0.5);
  const meanOf = (term) => firsts.reduce((total, value, i) => total + term(value, i), 0) / firsts.length;
  // Four standard errors of each mean.
  expect(Math.abs(meanOf((value) => value))).toBeLessThan(0.019);
  expect(Math.abs(meanOf((value, i) => value * firsts.at(i - 1)))).toBeLessThan(0.0053);
});

test('a shuffle gives every order equally often', () => {
  const random = createRandom(1);
  const counts = {};
  for (let i = 0; i < 6000; i++) {
    const order = shuffle(random, [1, 2, 3]).join('');
    counts[order] = (counts[order] ?? 0) + 1;
  }
  expect(Object.values(counts).filter((count) => Math.abs(count - 1000) < 115)).toHaveLength(6);
});
