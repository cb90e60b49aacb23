// Runs the example against the built package.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';

const run = async (...args) =>
  (await promisify(execFile)(process.execPath, ['examples/multiple-sclerosis.js', ...args])).stdout;
const area = (output, protocol) => Number(output.match(new RegExp(`^${protocol} +area (\\S+)`, 'm'))[1]);

function simulatedSeriesFile() {
  const random = createRandom(1);
  const line = (label, cell) => [label, ...Array.from({ length: 40 }, (_, person) => cell(person))].join('\t');
  const characteristic = (key, value) => line('!Sample_characteristics_ch1', (person) => `"${key}: ${value(person)}"`);
  const lines = [
    characteristic('status', (person) => 1 + (person % 2)),
    characteristic('treatment', (person) => (person % 2 ? 'interferon' : 'none')),
    characteristic('age', (person) => 20 + person),
    '!series_matrix_table_begin',
    line('"ID_REF"', (person) => `"GSM${person}"`),
    ...Array.from({ length: 200 }, (_, site) => line(`"cg${site}"`, (person) => 0.2 * (random() + (person % 2) / 2))),
    '!series_matrix_table_end',
  ];
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-series-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'series.txt.gz'), gzipSync(lines.join('\n')));
  return join(folder, 'series.txt.gz');
}

test('with no file it runs on simulated data, where the published protocol flatters', async () => {
  const output = await run();
  expect(output).toMatch('Simulated data');
  expect(area(output, 'published')).toBeGreaterThan(area(output, 'honest') + 0.15);
});

test('it runs on the probes and the age of a GEO file, and lists the characteristics if none is named', async () => {
  const file = simulatedSeriesFile();
  const output = await run(file, 'status', '2');
  expect(output).toMatch('40 people, 201 columns');
  expect(area(output, 'honest')).toBeGreaterThan(0.9);
  await expect(run(file)).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('["status","1","2"]') });
});
