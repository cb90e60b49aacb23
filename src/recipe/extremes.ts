// A format 1 file has no fingerprint. It has each column's exact extremes, which new patients do not repeat.
import { extent } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import type { InputSchema } from './input-schema.js';
import { conformInputs } from './inputs.js';
import type { FormatOneTraces } from './model-parts.js';

const FEWEST_MATCHES = 4;
// Scores, ages and percentages end at or below this.
const END_OF_SCALES = 100;

/** Whether a data set has most of the exact extremes of a model's training rows. */
export function repeatsExtremes(inputs: InputSchema, { least, greatest }: FormatOneTraces, data: Dataset): boolean {
  const table = conformInputs(inputs, data);
  const values = new Float64Array(table.rowCount);
  let telling = 0;
  let matching = 0;
  inputs.least.forEach((rounded, input) => {
    if (Number.isNaN(rounded)) return;
    const found = extent(table.readNumbers(input, values));
    [least[input], greatest[input]].forEach((extreme, end) => {
      // A small whole number, or one that several rows share, may be the end of a scale or a detection limit.
      const isSmallWhole = Number.isInteger(extreme) && Math.abs(extreme) <= END_OF_SCALES;
      if (isSmallWhole || values.indexOf(extreme) !== values.lastIndexOf(extreme)) return;
      telling++;
      if (found[end] === extreme) matching++;
    });
  });
  return matching >= Math.max(FEWEST_MATCHES, telling / 2);
}
