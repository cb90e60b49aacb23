import { boostedTrees, dataset, fit, forest, validateModel } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRandom } from '../../../src/core/random.js';
import { datasetFromParts } from '../../../src/data/dataset.js';
import { runTask } from '../../../src/recipe/engine.js';
import { sumLeaves } from '../../../src/steps/models/trees/ensemble-apply.js';
import { treeInputs } from '../../../src/steps/models/trees/tree-inputs.js';
import { expectClose } from '../../support/reference.js';
import { warningCodes } from '../../support/refusal.js';
import { simulate, simulatePatients } from '../../support/simulate.js';
import { simulateWards } from '../../support/simulate-wards.js';

const WHOLE = { rowShare: 1, featureShare: 1 };
const BOTH = [forest({ trees: 60 }), boostedTrees({ rounds: 80, learningRate: 0.1 })];
const total = (values) => values.reduce((a, b) => a + b, 0);
const aucOf = async (recipe, data, fresh) => validateModel(await fit(recipe, data), fresh).metrics.auc.estimate;

/** The same rows, graded into classes by a noisy score. */
function graded({ rows, seed = 1, count = 4, ordered }) {
  const { table } = simulate({ rows, seed, columns: 6 });
  const [signal, noise] = [table.numbers('x0'), table.numbers('x5')];
  const outcome = signal.map((x, row) => Math.max(0, Math.min(count - 1, Math.floor(x + noise[row] + count / 2))));
  return dataset(table.drop(['x5']), { outcome, classes: [...Array(count).keys()], ordered });
}

/** The leaves of a least-squares tree, by trying every cut, and both sides for the missing values, on the rows themselves. */
function leavesByBruteForce(inputs, rows, y, w, depth) {
  const merit = (side) => total(side.map((row) => w[row] * y[row])) ** 2 / total(side.map((row) => w[row]));
  let best = { merit: merit(rows) * (1 + 1e-9) };
  for (const { values, cuts } of depth > 0 ? inputs : []) {
    for (const cut of [-Infinity, ...cuts]) {
      for (const missingLeft of [true, false]) {
        const goesLeft = (row) => (Number.isNaN(values[row]) ? missingLeft : values[row] <= cut);
        const sides = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
        if (sides.every(({ length }) => length >= 5) && total(sides.map(merit)) > best.merit)
          best = { merit: total(sides.map(merit)), sides };
      }
    }
  }
  return best.sides ? best.sides.flatMap((side) => leavesByBruteForce(inputs, side, y, w, depth - 1)) : [rows];
}

test('three rounds of boosting equal those of a brute-force search, with gaps, categories and weights', async () => {
  const check = async (seed) => {
    const random = createRandom(seed);
    const patients = simulatePatients({ rows: 120, seed });
    const weights = patients.outcome.map(() => 0.5 + random());
    const data = datasetFromParts({ ...patients, weights });
    const found = await treeInputs(data, random, { warn() {} });
    const inputs = found.map(({ cuts, read }) => ({ cuts, values: read(new Float64Array(120)) }));
    const rows = [...weights.keys()];
    const share = total(weights.map((weight, row) => weight * data.outcome[row])) / total(weights);
    const logOdds = weights.map(() => Math.log(share / (1 - share)));
    const probabilities = () => logOdds.map((value) => 1 / (1 + Math.exp(-value)));
    for (let round = 0; round < 3; round++) {
      const p = probabilities();
      const residuals = p.map((value, row) => data.outcome[row] - value);
      for (const leaf of leavesByBruteForce(inputs, rows, residuals, weights, 2)) {
        const curvature = total(leaf.map((row) => weights[row] * p[row] * (1 - p[row])));
        const step = total(leaf.map((row) => weights[row] * residuals[row])) / (3 + curvature);
        for (const row of leaf) logOdds[row] += 0.5 * step;
      }
    }
    const model = await fit(boostedTrees({ rounds: 3, depth: 2, learningRate: 0.5, ...WHOLE }), data);
    expectClose(model.predict(data).probability, probabilities(), { abs: 1e-6 });
  };
  await fc.assert(fc.property(fc.nat(), check), { numRuns: 10 });
});

test('a forest’s leaves hold their rows’ weighted share, and at least five patients however many visits each has', async () => {
  const check = async (seed, visits, splits) => {
    const group = Array.from({ length: 300 }, (_, row) => Math.floor(row / visits));
    const plain = simulate({ rows: 300, seed, group });
    const weights = plain.outcome.map((_, row) => 1 + (row % 3));
    const state = (await fit(forest({ trees: 1, splits, ...WHOLE }), datasetFromParts({ ...plain, weights }))).step(
      'forest',
    );
    const numbered = { ...state, nodes: state.nodes.slice(), leaves: state.leaves.map((_, leaf) => leaf) };
    const leafOf = sumLeaves(numbered, plain.table, () => {}).sums;
    expect(state.leaves.length).toBeGreaterThan(2);
    for (const [leaf, share] of state.leaves.entries()) {
      const rows = [...leafOf.keys()].filter((row) => leafOf[row] === leaf);
      expect(new Set(rows.map((row) => group[row])).size).toBeGreaterThanOrEqual(5);
      const positive = total(rows.map((row) => weights[row] * plain.outcome[row]));
      expect(share).toBeCloseTo(positive / total(rows.map((row) => weights[row])), 6);
    }
  };
  await fc.assert(fc.property(fc.nat(), fc.constantFrom(1, 3, 6), fc.constantFrom('best', 'random'), check), {
    numRuns: 15,
  });
});

test('both give identical results without WebAssembly, on every kind of outcome', async () => {
  const sets = [simulatePatients(), graded({ rows: 80, ordered: true }), graded({ rows: 80, ordered: false })];
  const run = (dx) =>
    Promise.all(
      [dx.forest({ trees: 10 }), dx.boostedTrees({ rounds: 10, splits: 'random' })].flatMap((recipe) =>
        sets.map(async (data) => (await dx.fit(recipe, data)).predict(data).probabilities),
      ),
    );
  const simd = await run({ fit, forest, boostedTrees });
  // Kernels are compiled once, so the library is loaded afresh where compiling fails.
  vi.resetModules();
  const compile = vi.spyOn(WebAssembly, 'Module').mockImplementation(function forbidden() {
    throw new Error('forbidden');
  });
  onTestFinished(() => {
    compile.mockRestore();
    vi.resetModules();
  });
  const plain = await import('dxlearn');
  expect(await run(plain)).toEqual(simd);
  expect(compile).toHaveBeenCalled();
});

test.each(BOTH)('$kind finds an interaction, a telling gap, and which of 100 wards matter', async (recipe) => {
  const crossed = (seed) => simulate({ rows: 600, seed, logOdds: (x) => 4 * x[0] * x[1] });
  expect(await aucOf(recipe, crossed(1), crossed(2))).toBeGreaterThan(0.82);
  const gapped = (seed) => {
    const { table, outcome } = simulate({ rows: 200, seed, logOdds: () => 0 });
    const values = table.numbers('x0').map((value, row) => (outcome[row] ? NaN : value));
    return dataset(table.withColumn('x0', values), { outcome });
  };
  expect(await aucOf(recipe, gapped(1), gapped(2))).toBeGreaterThan(0.99);
  const wards = (options) => [1, 2].map((seed) => simulateWards({ spread: 1.5, seed, ...options }));
  expect(await aucOf(recipe, ...wards())).toBeGreaterThan((await aucOf(recipe, ...wards({ features: ['x'] }))) + 0.05);
  expect((await fit(recipe, simulateWards({ spread: 0 }))).inputs).toEqual(['x']);
});

test.each(BOTH)('$kind does better on grades when told their order', async (recipe) => {
  const loss = async (ordered) => {
    const model = await fit(recipe, graded({ rows: 200, count: 6, ordered }));
    return validateModel(model, graded({ rows: 2000, count: 6, seed: 2, ordered })).metrics.logLoss.estimate;
  };
  expect(await loss(true)).toBeLessThan(await loss(false));
});

test('inner folds give boosting few rounds on noise and many on a clear signal', async () => {
  const rounds = async (logOdds) =>
    (await fit(boostedTrees(), simulate({ rows: 400, logOdds }))).step('boostedTrees').rounds;
  expect(await rounds(() => 0)).toBeLessThan(30);
  expect(await rounds((x) => 5 * x[0] * x[1])).toBeGreaterThan(80);
});

test('a large forest is handed out in batches, and is the same in whatever order they finish', async () => {
  const data = simulateWards({ rows: 7000, spread: 1 });
  const recipe = forest({ trees: 151, minLeaf: 300 });
  let batches = 0;
  const executor = {
    async run(rows, tasks, hooks) {
      batches += tasks.length;
      return (await Promise.all(tasks.toReversed().map((task) => runTask(rows, task, hooks)))).reverse();
    },
  };
  const state = (await fit(recipe, data, { executor })).step('forest');
  expect([batches, sumLeaves(state, data.table.take([0]), () => {}).trees]).toEqual([2, 151]);
  expect(state).toEqual((await fit(recipe, data)).step('forest'));
});

test.each(BOTH)(
  '$kind warns of free text and new levels, and with nothing to split gives the prevalence',
  async (recipe) => {
    const notes = Array.from({ length: 40 }, (_, row) => ({ note: `seen on day ${row}`, y: Number(row < 10) }));
    const blind = await fit(recipe, dataset(notes, { outcome: 'y', features: ['note'] }));
    expect(warningCodes(blind)).toContain('IDENTIFIER');
    expect(blind.predictOne(notes[0]).probability).toBeCloseTo(0.25, 1);
    const patients = simulatePatients({ rows: 300 });
    const model = await fit(recipe, patients);
    expect(warningCodes(model.predictOne({ ...patients.table.toRows()[0], genotype: 'TT' }))).toContain('NEW_LEVEL');
  },
);

test.each(BOTH)(
  'a $kind state whose trees are cut short, or name a split that is not there, is refused',
  async (recipe) => {
    const state = (await fit(recipe, simulate())).step(recipe.kind);
    const isSound = (nodes) => !recipe.definition.applier.schema()['~standard'].validate({ ...state, nodes }).issues;
    expect([state.nodes, state.nodes.slice(0, -1), state.nodes.with(0, 60_000)].map(isSound)).toEqual([
      true,
      false,
      false,
    ]);
  },
);

test.each(BOTH)(
  '$kind sends a new level, or a gap that training lacked, with most rows, and says so',
  async (recipe) => {
    // The common value is the lower in one turn and the higher in the other, so that no fixed side passes.
    for (const [common, rare] of [
      [1, 2],
      [2, 1],
    ]) {
      const outcome = Array.from({ length: 200 }, (_, row) => Number(row % 5 === 0));
      const train = (spell) =>
        fit(
          recipe,
          dataset(
            outcome.map((ill) => ({ test: spell(ill ? rare : common) })),
            { outcome },
          ),
        );
      for (const spell of [Number, (value) => `level ${value}`]) {
        const model = await train(spell);
        const { probability } = model.predictOne({ test: spell(common) });
        expect(probability).toBeLessThan(0.1);
        expect(model.predictOne({ test: null })).toMatchObject({ probability, filled: ['test'] });
        if (spell === Number) continue;
        expect(model.predictOne({ test: 'unheard of' })).toMatchObject({
          probability,
          warnings: [{ code: 'NEW_LEVEL', column: 'test', rows: [0] }],
        });
      }
    }
  },
);
