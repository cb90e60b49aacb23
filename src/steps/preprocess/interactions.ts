import { DxError } from '../../core/errors.js';
import { aString, checkOption, checkOptions, listOf, type Rule } from '../../core/options.js';
import { show } from '../../core/text.js';
import { missingColumns, refuseRepeatedNames } from '../../data/header.js';
import type { Table } from '../../data/table.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { applyFitted, QUIETLY } from '../../recipe/fitted.js';
import { type InteractionsState, interactionsApplier, type Pair, productName } from './interactions-apply.js';
import { oneHot } from './one-hot.js';

/** Options of `interactions`. */
export interface InteractionsOptions {
  /** The columns to multiply, such as `[['age', 'sex']]`. */
  pairs: readonly Pair[];
}

const OWNER = 'interactions';

function somePairs(): Rule {
  const pair = {
    allowed: 'a pair',
    test: (value: unknown) => listOf(aString()).test(value) && (value as Pair).length === 2,
  };
  return { ...listOf(pair, 1), allowed: "a list of pairs of column names, such as [['age', 'sex']]" };
}

function columnsFor(table: Table, name: string): string[] {
  return table.has(name) ? [name] : table.names.filter((other) => other.startsWith(`${name}=`));
}

/**
 * Adds the product of each pair of columns, called `age:sex=M`, so that the effect of one may depend on the other.
 * It may come before or after `oneHot`: a category that is still text becomes indicators here. Gaps stay gaps.
 */
export const interactions: TransformFactory<'interactions', InteractionsOptions, InteractionsState> =
  /* @__PURE__ */ defineStep({
    applier: interactionsApplier,
    description: ({ pairs }: InteractionsOptions) =>
      `the interaction of ${pairs.map((pair) => pair.join(' with ')).join(', and of ')}`,
    checkOptions(options: InteractionsOptions) {
      const { pairs } = checkOptions(OWNER, options, { pairs: somePairs() });
      checkOption(OWNER, 'pairs', pairs, somePairs());
      return { pairs: Object.freeze(pairs.map((pair) => Object.freeze([...pair] as const))) };
    },
    usesOutcome: false,
    async fit(data, { pairs }, context) {
      const named = [...new Set(pairs.flat())];
      const absent = named.filter((name) => columnsFor(data.table, name).length === 0);
      if (absent.length > 0) throw missingColumns(data.table.names, absent);
      const columns = named.filter((name) => data.table.has(name) && data.table.kind(name) !== 'numeric');
      const encoder = columns.length > 0 ? await context.fit(oneHot({ columns, dropFirst: true }), data) : undefined;
      const table = encoder ? applyFitted(encoder, data.table.take([]), QUIETLY) : data.table;
      const distinct = new Map(pairs.toReversed().map((pair) => [JSON.stringify(pair.toSorted()), pair]));
      const products = [...distinct.values()].reverse().flatMap(([first, second]) => {
        if (first === second && !table.has(first)) {
          const message = `${OWNER}: the category ${show(first)} cannot be paired with itself. Take that pair out.`;
          throw new DxError('BAD_OPTION', message, { column: first, option: 'pairs' });
        }
        return columnsFor(table, first).flatMap((a) => columnsFor(table, second).map((b) => [a, b] as const));
      });
      refuseRepeatedNames(table.names.concat(products.map(productName)));
      return { products, encoder };
    },
  });
