import { sum } from '../../core/arrays.js';
import { aBoolean, aRecord } from '../../core/options.js';
import { loosely, show, showList } from '../../core/text.js';
import { refuseRepeatedNames } from '../../data/header.js';
import { countLevels } from '../../data/levels.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type OneHotState, oneHotApplier, oneHotNames } from './one-hot-apply.js';

/** Options of `oneHot`. */
export interface OneHotOptions extends ColumnOptions {
  /** Make the first level, in sorted order, the reference with no column, as a plain regression wants. Default false. */
  dropFirst?: boolean;
  /** Spellings that mean another level, such as `{ GA: 'AG' }`. They are saved with the model. */
  synonyms?: Readonly<Record<string, string>>;
}

/**
 * Turns each categorical column into 0/1 columns called `name=level`. A level that training did not have takes the
 * training shares, with a warning. Identifiers are dropped, with a warning. Gaps stay gaps.
 */
export const oneHot: TransformFactory<'oneHot', OneHotOptions, OneHotState> = /* @__PURE__ */ defineStep({
  applier: oneHotApplier,
  description: 'indicator coding of the categorical features',
  checkOptions(options: OneHotOptions) {
    const synonyms = {
      allowed: "an object of strings, such as { GA: 'AG' }",
      test: (value: unknown) =>
        aRecord().test(value) && Object.values(value as object).every((level) => typeof level === 'string'),
    };
    return checkColumnOptions('oneHot', options, { dropFirst: aBoolean(), synonyms });
  },
  usesOutcome: false,
  fit({ table }, options, { warn }) {
    const chosen = table.namesAt(chooseColumns(table, options, (kind) => kind !== 'numeric'));
    const identifiers = chosen.filter((name) => table.kind(name) === 'text');
    if (identifiers.length > 0) {
      const remedy = 'Add identifiers to "exclude", or give real categories the type "categorical" when reading.';
      warn('IDENTIFIER', `Left out ${showList(identifiers)}: nearly every row differs, as in an identifier. ${remedy}`);
    }
    const columns = chosen.filter((name) => table.kind(name) !== 'text');
    const synonyms = new Map(Object.entries(options.synonyms ?? {}));
    const counted = columns.map((name) =>
      countLevels(table.strings(name).map((text) => synonyms.get(text as string) ?? text)),
    );
    const levels = counted.map((pairs) => pairs.map(([level]) => level));
    levels.forEach((ofColumn, i) => {
      if (new Set(ofColumn.map(loosely)).size === ofColumn.length) return;
      warn(
        'SIMILAR_LEVELS',
        `Column ${show(columns[i])} has levels that differ only in case. If they are one, set "synonyms".`,
      );
    });
    const shares = counted.map((pairs) => {
      const counts = Float64Array.from(pairs, ([, count]) => count);
      const total = sum(counts);
      return counts.map((count) => count / total);
    });
    const state = {
      columns,
      levels,
      shares,
      dropFirst: options.dropFirst ?? false,
      synonyms: [...synonyms],
      identifiers,
    };
    if (columns.length > 0) refuseRepeatedNames(table.names.concat(oneHotNames(state).flat()));
    return state;
  },
});
