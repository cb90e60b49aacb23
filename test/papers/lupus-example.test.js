// Runs the example against the built package.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { simulateClones } from '../support/simulate.js';

async function expectFlattery(files, heading) {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/lupus.js', ...files]);
  const [published, honest] = Array.from(stdout.matchAll(/^ROC area.*: ([\d.]+)/gm), ([, area]) => Number(area));
  expect(stdout).toContain(heading);
  expect(published).toBeGreaterThan(0.75);
  expect(honest).toBeLessThan(0.7);
}

test('the example runs on simulated families', () => expectFlattery([], 'simulated'));

test('the example pairs FASTA files that are in different orders', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-lupus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { table, outcome } = simulateClones({ families: 60 });
  const fasta = (name) => table.strings(name).map((sequence, row) => `>${row}\n${sequence}`);
  const files = Object.entries({
    'labels.csv': ['id,binds', ...Array.from(outcome, (binds, row) => `${row},${binds}`)],
    'heavy.fasta': fasta('heavy'),
    'light.fasta': fasta('light').reverse(),
  });
  for (const [name, lines] of files) writeFileSync(join(folder, name), lines.join('\n'));
  await expectFlattery(
    files.map(([name]) => join(folder, name)),
    '300 antibodies',
  );
});
