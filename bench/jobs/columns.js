import { auditData, dataset, similarityGroups, tableFromMatrix } from 'dxlearn';
import { simulateAntibodies } from '../support/antibodies.js';
import { draws } from '../support/data.js';
import { bestTime, report } from '../support/measure.js';

const { normal } = draws('columns');

for (const [rowCount, width] of [
  [40, 500_000],
  [200_000, 20],
]) {
  const table = tableFromMatrix(new Float64Array(rowCount * width).map(normal), { rowCount, order: 'columns' });
  const outcome = Array.from({ length: rowCount }, (_, row) => row % 2);
  const made = await bestTime(() => dataset(table, { outcome }));
  report(`dataset, ${rowCount} x ${width}`, made.seconds);
  report(`auditData, ${rowCount} x ${width}`, (await bestTime(() => auditData(made.result), 3)).seconds);
}

const antibodies = simulateAntibodies({ families: 1000, size: 5 });
const chains = ['heavy', 'light'].map((chain) => antibodies.map((antibody) => antibody[chain]));
report('similarityGroups, 5000 simulated antibodies', (await bestTime(() => similarityGroups(chains), 3)).seconds);
