import { expect, test } from 'vitest';
import { simulateClones } from '../support/simulate.js';
import { runExample } from './run-example.js';

async function expectFlattery(files, heading) {
  const { stdout, results, written } = await runExample('lupus', Object.keys(files), files);
  expect(stdout).toContain(heading);
  expect(results.published.auc).toBeGreaterThan(0.75);
  expect(results.honest.auc).toBeLessThan(0.7);
  expect(Object.keys(results)).toEqual(expect.arrayContaining(['heavy, published', 'light, honest']));
  expect(written).toEqual(['comparison.svg', 'method.svg', 'profile.svg', 'results.csv', 'roc.svg']);
}

test('the example runs on simulated families', () => expectFlattery({}, 'simulated'));

test('the example pairs FASTA files that are in different orders', async () => {
  const { table, outcome } = simulateClones({ families: 60 });
  const fasta = (name) => table.strings(name).map((sequence, row) => `>${row}\n${sequence}`);
  const files = {
    'labels.csv': ['id,binds', ...Array.from(outcome, (binds, row) => `${row},${binds}`)].join('\n'),
    'heavy.fasta': fasta('heavy').join('\n'),
    'light.fasta': fasta('light').reverse().join('\n'),
  };
  await expectFlattery(files, '300 antibodies');
});
