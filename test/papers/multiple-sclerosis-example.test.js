import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { runExample } from './run-example.js';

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
  return gzipSync(lines.join('\n'));
}

test("on simulated data the published protocol flatters, and the paper's figures are written", async () => {
  const { stdout, results, written } = await runExample('multiple-sclerosis');
  expect(stdout).toMatch('Simulated data');
  expect(results.published.auc).toBeGreaterThan(results.honest.auc + 0.15);
  expect(written).toEqual(
    expect.arrayContaining(['entropy-step.svg', 'random-sites.svg', 'sweep.svg', 'roc.svg', 'confusion-honest.svg']),
  );
});

test('it runs on the probes and the age of a GEO file, and lists the characteristics if none is named', async () => {
  const files = { 'series.txt.gz': simulatedSeriesFile() };
  const run = (...args) => runExample('multiple-sclerosis', ['series.txt.gz', ...args], files);
  const { stdout, results } = await run('status', '2');
  expect(stdout).toMatch('40 people, 201 columns');
  expect(results.honest.auc).toBeGreaterThan(0.9);
  await expect(run()).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('["status","1","2"]') });
});
