import { countMissing, mean } from '../../core/arrays.js';
import { FEWEST_PATIENTS, safeMedian } from '../../core/disclosure.js';
import { aBoolean, oneOf } from '../../core/options.js';
import { showList } from '../../core/text.js';
import { codesOf, commonest, commonLevels, OTHER_LEVELS } from '../../data/levels.js';
import { patientsOf, presentValues } from '../../data/patients.js';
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

/** Fills missing values with the training rows' median, smoothed so as to be no one patient's, or their commonest level. */
export const impute: TransformFactory<'impute', ImputeOptions, ImputeState> = /* @__PURE__ */ defineStep({
  applier: imputeApplier,
  description: 'imputation of missing values',
  checkOptions(options: ImputeOptions) {
    const rules = { method: oneOf('median', 'mean'), indicators: aBoolean() };
    return checkColumnOptions('impute', options, rules);
  },
  usesOutcome: false,
  fit(data, options, { warn }) {
    const { table } = data;
    const columns: string[] = [];
    const categories: string[] = [];
    const levels: string[] = [];
    const empty: string[] = [];
    const incomplete: string[] = [];
    const values: number[] = [];
    const buffer = new Float64Array(table.rowCount);
    const visits = patientsOf(data);
    for (const position of chooseColumns(table, options, (kind) => kind !== 'text')) {
      const name = table.names[position];
      const isNumeric = table.blockAt(position).kind === 'numeric';
      const gaps = isNumeric
        ? countMissing(table.readNumbers(position, buffer))
        : codesOf(table, position).codes.filter((code) => code < 0).length;
      if (gaps === table.rowCount) {
        empty.push(name);
        continue;
      }
      if (gaps > 0) incomplete.push(name);
      if (isNumeric) {
        const present = presentValues(buffer, visits);
        columns.push(name);
        values.push(
          options.method === 'mean' && present.length >= FEWEST_PATIENTS ? mean(present) : safeMedian(present),
        );
      } else {
        categories.push(name);
        levels.push(commonest(commonLevels(table, position, visits)) ?? OTHER_LEVELS);
      }
    }
    if (empty.length > 0)
      warn('EMPTY_COLUMN', `Dropped ${showList(empty)}: no training row has a value there.`, { column: empty[0] });
    const indicated = options.indicators ? incomplete : [];
    return { columns, values: new Float64Array(values), categories, levels, empty, indicated, incomplete };
  },
});
