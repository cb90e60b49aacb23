import { dataset, tableFromMatrix } from 'dxlearn';
import { draws } from './data.js';

const NOISE_POOL = 2 ** 16;

/**
 * Simulated methylation fractions, a site after another. Each site has a level and a spread of its own. One in six
 * follows a hidden trait of the person, as blood cell counts make real sites do, and the trait is `shift` standard
 * deviations higher in cases. The sites are the same for any `seed`, which draws the people.
 */
export function simulateMethylation({ people = 279, sites = 485_512, shift = 1.2, seed = 1 } = {}) {
  const [ofSites, ofPeople] = [draws('sites'), draws(`people ${seed}`)];
  const outcome = Float64Array.from({ length: people }, (_, row) => 1 - (row % 2));
  const trait = outcome.map((y) => shift * (y - 0.5) + ofPeople.normal());
  const noise = Float64Array.from({ length: NOISE_POOL }, ofPeople.normal);
  const values = new Float64Array(people * sites);
  for (let site = 0; site < sites; site++) {
    const level = 0.1 + 0.8 * ofSites.uniform();
    const spread = (0.04 + 0.16 * ofSites.uniform()) * level * (1 - level);
    const loading = site % 6 === 0 ? Math.sign(ofSites.uniform() - 0.5) * (0.6 + 0.6 * ofSites.uniform()) : 0;
    for (let row = 0; row < people; row++) {
      const deviation = loading * trait[row] + noise[(ofPeople.uniform() * NOISE_POOL) | 0];
      values[site * people + row] = Math.min(1, Math.max(0, level + spread * deviation));
    }
  }
  const names = Array.from({ length: sites }, (_, site) => `cg${String(site).padStart(8, '0')}`);
  const data = dataset(tableFromMatrix(values, { names, rowCount: people, order: 'columns' }), { outcome });
  return { data, values };
}
