// A module of steps, as `workers({ steps })` and `dxlearn worker --steps` load it.
import { defineStep } from 'dxlearn';

/** Replaces each chosen column by its square root. */
export const squareRoot = defineStep({
  kind: 'example/square-root',
  usesOutcome: false,
  fit: (data) => ({ columns: data.table.names }),
  apply: ({ columns }, table) =>
    columns.reduce((next, name) => next.withColumn(name, next.numbers(name).map(Math.sqrt)), table),
});
