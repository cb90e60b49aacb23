import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { simulate } from '../support/simulate.js';

const run = async (...args) =>
  (await promisify(execFile)(process.execPath, ['examples/periodontitis.js', ...args])).stdout;

test('the example runs on the bundled data', async () => {
  const output = await run();
  expect(output).toMatch(/'honest' +│ 0\.9/);
  expect(output).toMatch(/published: .*optimistic/);
});

test("the example runs on a user's file, without the excluded columns", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { table, outcome } = simulate({ columns: 2 });
  const lines = table.toRows().map(({ x0, x1 }, row) => [row, Math.exp(x0), x1, outcome[row]]);
  writeFileSync(join(folder, 'patients.csv'), ['chart,crp,il4,ill', ...lines].join('\n'));
  const output = await run(join(folder, 'patients.csv'), 'ill', '1', 'chart');
  expect(output).toMatch("'crp'");
  expect(output).not.toMatch('chart');
});
