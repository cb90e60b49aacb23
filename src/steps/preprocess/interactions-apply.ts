import * as v from 'valibot';
import type { FittedStep, TransformApplier } from '../../recipe/applier.js';
import { applyFitted, needsOf } from '../../recipe/fitted.js';
import type { Formula } from '../../recipe/formula.js';
import { fittedStep, stateSchema } from '../../recipe/state-schema.js';

/** Two columns to multiply. */
export type Pair = readonly [string, string];

/** What `interactions` learnt. */
export interface InteractionsState {
  /** The numeric columns that are multiplied. A category has a pair for each of its indicators. */
  readonly products: readonly Pair[];
  /** Turns the categories among the pairs into indicators, if there are any. */
  readonly encoder?: FittedStep;
}

/** The name of a product's column. */
export function productName([first, second]: Pair): string {
  return `${first}:${second}`;
}

function factorsOf({ products }: InteractionsState, output: string): readonly string[] {
  return products.find((pair) => productName(pair) === output) ?? [output];
}

/** Adds the products. */
export const interactionsApplier: TransformApplier<'interactions', InteractionsState> = {
  kind: 'interactions',
  schema: () =>
    stateSchema({ products: v.array(v.tuple([v.string(), v.string()])), encoder: v.optional(fittedStep()) }),
  inner: ({ encoder }) => (encoder ? [encoder] : []),
  needs(state, wanted) {
    const factors = [...new Set(wanted.flatMap((output) => factorsOf(state, output)))];
    return state.encoder ? needsOf(state.encoder, factors) : factors;
  },
  formula(state, output) {
    const { encoder } = state;
    const encoded = (name: string): Formula => encoder?.applier.formula?.(encoder.state, name) ?? name;
    return { product: factorsOf(state, output).map(encoded) };
  },
  apply({ products, encoder }, given, context) {
    const table = encoder ? applyFitted(encoder, given, context) : given;
    const height = table.rowCount;
    const present = products.filter((pair) => pair.every((name) => table.has(name)));
    const values = new Float64Array(height * present.length);
    present.forEach((pair, index) => {
      const [first, second] = pair.map((name) => table.numbers(name));
      // A table holds no infinity.
      for (let row = 0; row < height; row++)
        values[index * height + row] = Math.max(
          -Number.MAX_VALUE,
          Math.min(first[row] * second[row], Number.MAX_VALUE),
        );
    });
    return table.withBlock(present.map(productName), { kind: 'numeric', values, height });
  },
};
