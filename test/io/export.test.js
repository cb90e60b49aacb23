import { dataset, fit, logisticRegression, parseCsv, tableFromColumns } from 'dxlearn';
import { toCsv, toJson } from 'dxlearn/report';
import { expect, test } from 'vitest';

test('laboratory grades come back from a round trip', () => {
  const grade = ['+', '-', '++', '+++', '+/-', '-/-', '--', '+ve', '-ve', '1+', '-1'];
  expect(parseCsv(toCsv(tableFromColumns({ grade }, { types: { grade: 'categorical' } }))).strings('grade')).toEqual(
    grade,
  );
});

test.each(['=1', '+A1', '-2+3', '@SUM(A1)', "-cmd|' /C calc'!A0", '++A1', '＝1'])('%s stays text', (formula) => {
  expect(toCsv(tableFromColumns({ x: [formula] }, { types: { x: 'text' } }))).toMatch(/^x\r\n"?'/);
});

const rows = Array.from({ length: 20 }, (_, i) => `p${i >> 1},secret ${i},${(i * 7) % 11},${i % 3 ? 'well' : 'ill'}`);
const table = parseCsv(['patient,note,crp,status', ...rows].join('\n'));
const data = dataset(table, { outcome: 'status', positive: 'ill', group: 'patient', exclude: ['note'] });

test('a data set gives its group, features and outcome, and nothing that it left out', () => {
  const expected = table.drop(['note']).take([3, 0]).toRows();
  expect(parseCsv(toCsv(data.take([3, 0]))).toRows()).toEqual(expected);
  expect(JSON.parse(toJson(data.take([3, 0])))).toEqual(expected);
});

test("predictions have the risk and each class's probability, and a later batch has no header", async () => {
  const predictions = (await fit(logisticRegression(), data)).predict(data);
  expect(parseCsv(toCsv(predictions)).toRows()[1]).toEqual({
    probability: predictions.probability[1],
    label: predictions.label[1],
    risk: predictions.risk[1],
    probability_well: predictions.probabilities.well[1],
    probability_ill: predictions.probabilities.ill[1],
  });
  expect(toCsv(predictions, { header: false })).toBe(toCsv(predictions).replace(/^.*\r\n/, ''));
});
