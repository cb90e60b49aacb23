import { crossValidate, dataset, fit, logisticRegression, pointsScore, rocAuc } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectRejection } from '../../support/refusal.js';
import { patients } from '../../support/regression.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

describeContract(pointsScore, { data: simulatePatients() });
describeContract(pointsScore, { data: patients('grade'), options: { maxFeatures: 2 } });

const bandOf = ({ cuts, levels }, value) =>
  value === null || Number.isNaN(value) ? -1 : cuts ? cuts.filter((cut) => value >= cut).length : levels.indexOf(value);

test('whole points, added up by hand, give the risk that the model gives and prints', async () => {
  const data = simulatePatients({ rows: 300 });
  const model = await fit(pointsScore({ maxFeatures: 3 }), data);
  const { items, risks } = model.step('pointsScore');
  expect(model.inputs).toEqual(expect.arrayContaining(['crp', 'platelets']));
  expect(Math.max(...items.flatMap(({ points }) => points))).toBe(10);
  const totals = data.table
    .toRows()
    .map((row) =>
      items.reduce((total, item) => total + (item.points[bandOf(item, row[item.column])] ?? item.otherwise), 0),
    );
  expect(Array.from(model.predict(data).probability)).toEqual(totals.map((total) => risks[total]));
  for (const cut of items.flatMap(({ cuts = [] }) => [...cuts])) expect(Number(cut.toPrecision(3))).toBe(cut);
  expect(String(model)).toMatch(new RegExp(`below ${items[0].cuts[0]} +${items[0].points[0]}\\n`));
  expect(String(model)).toMatch(new RegExp(`\\n10 +${(100 * risks[10]).toFixed(1)}%`));
});

test('on new patients it is calibrated, and nearly as good as the true kind of model', async () => {
  const [train, fresh] = [1, 2].map((seed) => simulate({ rows: 800, columns: 10, seed }));
  const [points, line] = await Promise.all(
    [pointsScore(), logisticRegression()].map(async (recipe) => (await fit(recipe, train)).predict(fresh).probability),
  );
  expect(rocAuc(fresh.outcome, points).estimate).toBeGreaterThan(rocAuc(fresh.outcome, line).estimate - 0.03);
  expect(Math.abs(points.reduce((total, risk, row) => total + risk - fresh.outcome[row], 0)) / 800).toBeLessThan(0.04);
});

test('it follows a risk that is high at both ends, and a category', async () => {
  const { table, outcome } = simulate({ rows: 600, logOdds: (x) => 2 * x[0] ** 2 - 3 + 2 * (x[1] > 0) });
  const side = Array.from(table.numbers('x1'), (x) => (x > 0 ? 'right' : 'left'));
  const model = await fit(pointsScore(), dataset(table.drop(['x1']).withColumn('side', side), { outcome }));
  const [curve, category] = model.step('pointsScore').items;
  expect(Math.min(curve.points[0], curve.points.at(-1))).toBeGreaterThan(5);
  expect(category).toMatchObject({ levels: ['left', 'right'], points: [0, expect.any(Number)] });
  const { warnings } = model.predictOne({ x0: 0, x2: 0, x3: 0, side: 'both' });
  expect(warnings).toMatchObject([{ code: 'NEW_LEVEL', column: 'side' }]);
});

test('every band holds at least five patients, however tied the values and repeated the visits', async () => {
  const values = fc.array(fc.oneof(fc.constantFrom(0, 1, null), fc.integer({ min: -500, max: 500 })), {
    minLength: 40,
    maxLength: 80,
  });
  const property = fc.property(
    values,
    fc.constantFrom(1, 3),
    fc.constantFrom(1e-9, 0.1, 1e7),
    async (all, visits, unit) => {
      const rows = all.flatMap((x, id) =>
        new Array(visits).fill({ x: x === null ? null : x * unit, id, y: Number(x > 0 !== (id % 5 === 0)) }),
      );
      const model = await fit(pointsScore({ bands: 10 }), dataset(rows, { outcome: 'y', group: 'id' }));
      const [item] = model.step('pointsScore').items;
      for (const band of item.points.keys())
        expect(
          new Set(rows.filter(({ x }) => bandOf(item, x) === band).map(({ id }) => id)).size,
        ).toBeGreaterThanOrEqual(5);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('on noise, validation finds nothing', async () => {
  const { metrics } = await crossValidate(pointsScore(), simulate({ rows: 200, columns: 20, logOdds: () => 0 }));
  expect(metrics.auc.lower).toBeLessThan(0.5);
});

test('higher totals mean higher grades, and unordered classes and tiny tables are refused', async () => {
  const { risks } = (await fit(pointsScore(), patients('grade'))).step('pointsScore');
  const highest = [...risks].filter((_, at) => at % 4 === 3);
  expect(highest).toEqual(highest.toSorted((a, b) => a - b));
  await expectRejection(fit(pointsScore(), patients('type')), 'BAD_OUTCOME', 'ordered');
  await expectRejection(fit(pointsScore(), simulate({ rows: 9 })), 'TOO_FEW_ROWS', 'five patients');
});
