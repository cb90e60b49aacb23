import type { Warn } from '../core/errors.js';
import { pause } from '../core/pause.js';
import type { Dataset } from '../data/dataset.js';
import { withSimilarityGroups } from './sequence-groups.js';

/** The data with the rows that must share a fold in one group, and warnings that say which were grouped. */
export async function groupRows(data: Dataset, warn: Warn, signal?: AbortSignal): Promise<Dataset> {
  await pause(signal);
  return withSimilarityGroups(data, warn);
}
