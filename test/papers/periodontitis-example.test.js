import { expect, test } from 'vitest';
import { simulate } from '../support/simulate.js';
import { runExample } from './run-example.js';

test("the example runs on the bundled data, and writes the paper's figures", async () => {
  const { stdout, results, written } = await runExample('periodontitis');
  expect(results.honest.auc).toBeGreaterThan(0.9);
  expect(stdout).toMatch(/published: .*optimistic/);
  expect(written).toEqual(
    expect.arrayContaining(['network.svg', 'densities.svg', 'densities-by-class.svg', 'contours-3.svg', 'qq-6.svg']),
  );
});

test("the example runs on a user's file with gaps, without the excluded columns", async () => {
  const { table, outcome } = simulate({ columns: 2 });
  const lines = table.toRows().map(({ x0, x1 }, row) => [row, Math.exp(x0), row % 9 ? x1 : '', row % 2, outcome[row]]);
  const files = { 'patients.csv': ['chart,crp,il4,smokes,ill', ...lines].join('\n') };
  const { stdout, written } = await runExample('periodontitis', ['patients.csv', 'ill', '1', 'chart'], files);
  expect(stdout).toMatch("'crp'");
  expect(stdout).not.toMatch('chart');
  expect(written.filter((name) => /^(qq|contours)/.test(name))).toEqual(['contours-1.svg', 'qq-1.svg', 'qq-2.svg']);
});
