import {
  crossValidate,
  dataset,
  grnn,
  hydrophilicityEncoder,
  permutationTest,
  pipeline,
  readCsv,
  similarityGroups,
} from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withSimilarityGroups } from '../../src/audit/sequence-groups.js';
import { collectWarnings } from '../../src/core/errors.js';
import { createRandom, randomIndex } from '../../src/core/random.js';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate, simulateClones } from '../support/simulate.js';

const CHAIN = 'ARNDCQEGHILKMFPSTWYV';
const groupsOf = (...given) => Array.from(similarityGroups(...given));

function editDistance(a, b) {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const line = [i + 1];
    for (let j = 0; j < b.length; j++) line.push(Math.min(line[j] + 1, above[j + 1] + 1, above[j] + (a[i] !== b[j])));
    above = line;
  }
  return above[b.length];
}

function linkEveryPair(chains, percent) {
  let group = chains[0].map((_, row) => row);
  const total = (of) => chains.reduce((sum, chain) => sum + of(chain), 0);
  for (let a = 0; a < group.length; a++) {
    for (let b = 0; b < a; b++) {
      const edits = total((chain) => editDistance(chain[a], chain[b]));
      if (100 * edits > (100 - percent) * total((chain) => Math.max(chain[a].length, chain[b].length))) continue;
      const [from, to] = [group[a], group[b]];
      group = group.map((each) => (each === from ? to : each));
    }
  }
  const order = [...new Set(group)];
  return group.map((each) => order.indexOf(each));
}

test('pruning changes nothing: the groups are those of comparing every pair', async () => {
  const cases = fc.record({
    seed: fc.nat(),
    letters: fc.constantFrom(3, 20),
    length: fc.integer({ min: 1, max: 70 }),
    count: fc.integer({ min: 1, max: 3 }),
    percent: fc.constantFrom(60, 80, 85, 90, 100),
  });
  await fc.assert(
    fc.property(cases, ({ seed, letters, length, count, percent }) => {
      const random = createRandom(seed);
      const residue = () => CHAIN[Math.floor(letters * random())];
      const edited = (letter) =>
        random() < (102 - percent) / 130 ? ['', residue(), letter + residue()][Math.floor(3 * random())] : letter;
      const chains = Array.from({ length: count }, () => {
        const ancestor = Array.from({ length }, residue);
        return Array.from({ length: length < 25 ? 40 : 12 }, () => ancestor.map(edited).join('') || 'A');
      });
      expect(groupsOf(chains, { identity: percent / 100 })).toEqual(linkEveryPair(chains, percent));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a pair at exactly the identity is linked, and links chain', () => {
  const [three, four, six] = [3, 4, 6].map((edits) => 'W'.repeat(edits) + CHAIN.slice(edits));
  expect(groupsOf([[CHAIN, four]])).toEqual([0, 1]);
  expect(groupsOf([[CHAIN, six, three]])).toEqual([0, 0, 0]);
});

test('case, gaps and a last stop are ignored, and a missing chain hides no relative', () => {
  expect(groupsOf([['ARND', 'a-r.nd*']], { identity: 1 })).toEqual([0, 0]);
  expect(
    groupsOf([
      [CHAIN, CHAIN, null, null],
      ['WWWWWWWWWW', null, null, null],
    ]),
  ).toEqual([0, 0, 1, 2]);
  expect(groupsOf([[]])).toEqual([]);
});

test('a group of over a fifth of the rows is warned of, also by the data set', () => {
  const groupsFor = (families) =>
    similarityGroups([simulateClones({ families }).table.strings('heavy')], { identity: 0.7 });
  expect(groupsFor(5).warnings).toEqual([]);
  const { table, outcome } = simulateClones({ families: 4 });
  expect(warningCodes(dataset(table, { outcome, group: groupsFor(4) }))).toEqual(['LARGE_GROUP']);
});

test('bad input is refused', () => {
  expectRefusal(() => similarityGroups([CHAIN, CHAIN]), 'BAD_OPTION', '[heavy, light]');
  expectRefusal(() => similarityGroups([[CHAIN], []]), 'BAD_DATA', 'chain 1');
  expectRefusal(() => similarityGroups([[CHAIN, 4]]), 'BAD_DATA', 'row index 1');
  expectRefusal(() => similarityGroups([['id_1']]), 'BAD_SEQUENCE', '"_"');
  expectRefusal(() => similarityGroups([[CHAIN]], { identity: 85 }), 'BAD_OPTION', 'identity');
});

test('random folds flatter clonal families and say so; grouped folds do neither', async () => {
  const data = simulateClones({ families: 60 });
  const recipe = pipeline(hydrophilicityEncoder(), grnn());
  const { warnings, warn } = collectWarnings();
  const [random, grouped] = await Promise.all(
    [data, await withSimilarityGroups(data, warn)].map((each) => crossValidate(recipe, each)),
  );
  expect(warningCodes({ warnings })).toEqual(['SIMILARITY_GROUPS']);
  expect(random.metrics.auc.estimate).toBeGreaterThan(0.9);
  expect(grouped.metrics.auc.estimate).toBeLessThan(0.7);
  expect(warningCodes(random)).toContain('RELATIVES_ACROSS_FOLDS');
  expect(warningCodes(await permutationTest(recipe, data, { permutations: 1 }))).toContain('RELATIVES_ACROSS_FOLDS');
  for (const quiet of [grouped, await crossValidate(recipe, simulateClones({ size: 1 }))]) {
    expect(warningCodes(quiet)).not.toContain('RELATIVES_ACROSS_FOLDS');
  }
});

test('groups found for repeated patients do not silence the warning of parted relatives', async () => {
  const { table, outcome } = simulateClones({ families: 20 });
  const patients = Array.from(outcome, (_, row) => `P${row >> 1}`);
  const data = dataset(table.withColumn('patient_id', patients), { outcome });
  expect(data.group).toBeDefined();
  const validation = await crossValidate(pipeline(hydrophilicityEncoder(), grnn()), data);
  expect(warningCodes(validation)).toContain('RELATIVES_ACROSS_FOLDS');
});

test('data with groups or without sequences is left alone, and one family is refused', async () => {
  const { warnings, warn } = collectWarnings();
  const { table } = simulateClones({ size: 8 }).take([0, 1, 2, 3, 4, 5, 6, 7]);
  const outcome = [0, 1, 0, 1, 0, 1, 0, 1];
  for (const data of [simulate(), dataset(table, { outcome, group: outcome })])
    expect(await withSimilarityGroups(data, warn)).toBe(data);
  expect(warnings).toEqual([]);
  await expectRejection(withSimilarityGroups(dataset(table, { outcome }), warn), 'TOO_FEW_ROWS', '1 group', 'identity');
});

test('given a signal, grouping gives the same groups, and can be aborted while it works', async () => {
  const chains = [[CHAIN, `${CHAIN}A`, 'W'.repeat(20)]];
  const controller = new AbortController();
  const { signal } = controller;
  expect(Array.from(await similarityGroups(chains, { signal }))).toEqual(groupsOf(chains));

  const random = createRandom(1);
  const chain = () => Array.from({ length: 120 }, () => CHAIN[randomIndex(random, CHAIN.length)]).join('');
  const grouping = similarityGroups([Array.from({ length: 10_000 }, chain)], { signal });
  controller.abort(new Error('enough'));
  await expect(grouping).rejects.toThrow('enough');
});

testWithSharedData('mouse-iga has 109 groups, the largest of 73', async () => {
  const table = await readCsv(sharedData('mouse-iga/mouse-iga.csv'));
  const group = groupsOf([table.strings('heavy'), table.strings('light')]);
  const sizes = [...new Set(group)].map((each) => group.filter((other) => other === each).length);
  expect([sizes.length, Math.max(...sizes)]).toEqual([109, 73]);
});
