import { dropMissing, mean } from '../../core/arrays.js';
import { aBoolean, oneOf } from '../../core/options.js';
import { quantileInPlace } from '../../core/quantile.js';
import { showList } from '../../core/text.js';
import { countLevels } from '../../data/levels.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type ImputeState, imputeApplier } from './impute-apply.js';

/** Options of `impute`. */
export interface ImputeOptions extends ColumnOptions {
  /** What fills a numeric column. Default `median`. A categorical one takes its commonest level. */
  method?: 'median' | 'mean';
  /** Add a 0/1 column `name:missing` for each column with gaps. Off by default: gaps often give the outcome away. */
  indicators?: boolean;
}

/** Fills missing values with the training rows' median, or their commonest level. */
export const impute: TransformFactory<'impute', ImputeOptions, ImputeState> = /* @__PURE__ */ defineStep({
  applier: imputeApplier,
  description: 'imputation of missing values',
  checkOptions(options: ImputeOptions) {
    const rules = { method: oneOf('median', 'mean'), indicators: aBoolean() };
    return checkColumnOptions('impute', options, rules);
  },
  usesOutcome: false,
  fit({ table }, options, { warn }) {
    const columns: string[] = [];
    const categories: string[] = [];
    const levels: string[] = [];
    const empty: string[] = [];
    const incomplete: string[] = [];
    const values: number[] = [];
    const buffer = new Float64Array(table.rowCount);
    for (const position of chooseColumns(table, options, (kind) => kind !== 'text')) {
      const name = table.names[position];
      const isNumeric = table.blockAt(position).kind === 'numeric';
      const present = isNumeric
        ? dropMissing(table.readNumbers(position, buffer))
        : table.strings(name).filter((text) => text !== null);
      if (present.length === 0) {
        empty.push(name);
        continue;
      }
      if (present.length < table.rowCount) incomplete.push(name);
      if (present instanceof Float64Array) {
        columns.push(name);
        values.push(options.method === 'mean' ? mean(present) : quantileInPlace(present, 0.5));
      } else {
        categories.push(name);
        levels.push(countLevels(present).reduce((best, level) => (level[1] > best[1] ? level : best))[0]);
      }
    }
    if (empty.length > 0) warn('EMPTY_COLUMN', `Dropped ${showList(empty)}: no training row has a value there.`);
    const indicated = options.indicators ? incomplete : [];
    return { columns, values: new Float64Array(values), categories, levels, empty, indicated, incomplete };
  },
});
