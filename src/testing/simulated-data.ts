import { createRandom } from '../core/random.js';
import type { TargetKind } from '../core/target.js';
import { tableFromColumns } from '../data/build.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { dataset } from '../data/make-dataset.js';

const ROWS = 90;

/** Simulated patients with four positive markers, of which the first two differ between the classes. */
export function simulatedData(): Dataset {
  const random = createRandom('contract');
  const outcome = Array.from({ length: ROWS }, (_, row) => row % 2);
  const marker = (effect: number): number[] => outcome.map((label) => Math.exp(random() + random() + effect * label));
  return dataset(tableFromColumns({ a: marker(0.5), b: marker(-0.3), c: marker(0), d: marker(0) }), { outcome });
}

/** The same rows with an outcome of another kind: the commonest class is split in two, or all but one are merged. */
export function withTarget(data: Dataset, kind: TargetKind): Dataset {
  const ordered = kind === 'ordinal';
  if ((kind === 'binary') === (data.classes.length === 2)) return datasetFromParts({ ...data, ordered });
  if (kind === 'binary')
    return datasetFromParts({ ...data, ordered, classes: [0, 1], outcome: data.outcome.map(Math.sign) });
  const commonest = Number(2 * data.outcome.filter(Boolean).length > data.rowCount);
  let seen = 0;
  const outcome = data.outcome.map((label) => (label === commonest && seen++ % 2 === 0 ? 1 : 2 * label));
  return datasetFromParts({ ...data, ordered, classes: ['low', 'middle', 'high'], outcome });
}
