// Which steps have read the outcome before a fit. The mark travels on the table's lineage, as that of a transformer
// fitted beforehand does, and a regression that finds it gives no p-values.
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { recipesAmong, type Step, stepsWithin } from './step.js';

/** The kinds of the steps in a recipe that read the outcome. */
export function outcomeReaders(recipe: Step): string[] {
  return stepsWithin(recipe).flatMap((step) => (step.definition.usesOutcome ? [step.kind] : []));
}

/** Gives the function that marks the data which a step hands to each recipe that it fits, in turn. */
export function trackReaders(outer: Step, given: Dataset): (inner: Step, data: Dataset) => Dataset {
  const earlier = [...(given.table.parts.lineage.leakedBy ?? [])];
  return (inner, data) => {
    const wrapped = recipesAmong(outer.options);
    // A wrapper that passes its own table to its only recipe has chosen nothing.
    const choseNothing = wrapped.length === 1 && wrapped[0] === inner && data.table === given.table;
    const readers = outer.definition.usesOutcome && !choseNothing ? [...earlier, outer.kind] : [...earlier];
    if (inner.role === 'transform') earlier.push(...outcomeReaders(inner));
    const { lineage } = data.table.parts;
    if (readers.every((kind) => lineage.leakedBy?.includes(kind))) return data;
    const leakedBy = [...new Set([...(lineage.leakedBy ?? []), ...readers])];
    return datasetFromParts({ ...data, table: data.table.with({ lineage: { ...lineage, leakedBy } }) });
  };
}
