import { dataset } from 'dxlearn';
import { createRandom } from '../../src/core/random.js';
import { randomNormal } from './simulate.js';

/** Simulated patients with one measurement and a ward. The wards' log odds have the deviation `spread`, for any seed. */
export function simulateWards({ rows = 2000, wards = 100, spread, seed = 1, features = ['x', 'ward'] }) {
  const ofWards = createRandom('wards');
  const effects = Array.from({ length: wards }, () => spread * randomNormal(ofWards));
  const random = createRandom(`wards ${seed}`);
  const records = Array.from({ length: rows }, () => {
    const x = randomNormal(random);
    const ward = Math.floor(wards * random());
    return { x, ward: `ward ${ward}`, y: Number(random() < 1 / (1 + Math.exp(-1.5 * x - effects[ward]))) };
  });
  return dataset(records, { outcome: 'y', features, group: false });
}
