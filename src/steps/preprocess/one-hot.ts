import { sum } from '../../core/arrays.js';
import { FEWEST_PATIENTS } from '../../core/disclosure.js';
import { DxError, type Warn } from '../../core/errors.js';
import { aBoolean, aString, recordOf, wholeNumber } from '../../core/options.js';
import { loosely, show, showList } from '../../core/text.js';
import { refuseRepeatedNames } from '../../data/header.js';
import { type CommonLevels, type LevelCount, OTHER_LEVELS, tallyLevels } from '../../data/levels.js';
import { patientsOf } from '../../data/patients.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type OneHotState, oneHotApplier, oneHotNames } from './one-hot-apply.js';

/** Options of `oneHot`. */
export interface OneHotOptions extends ColumnOptions {
  /** Make the first level, in sorted order, the reference with no column, as a plain regression wants. Default false. */
  dropFirst?: boolean;
  /** Spellings that mean another level, such as `{ GA: 'AG' }`. They are saved with the model. */
  synonyms?: Readonly<Record<string, string>>;
  /** The most levels of a column to keep apart. The commonest are kept, and the rest pooled as `(other)`. Default 50. */
  maxLevels?: number;
}

const DEFAULT_MAX_LEVELS = 50;
// A gigabyte of indicators.
const MOST_CELLS = 2 ** 27;

function keptLevels({ common, rareLevels, rareRows }: CommonLevels, most: number): LevelCount[] {
  if (common.length + rareLevels <= most) return common;
  // Among very many levels, one with a sliver of the rows adds more noise than it can tell.
  const fewestRows = (rareRows + sum(common.map(([, rows]) => rows))) / (2 * most);
  const kept = new Set(common.toSorted((a, b) => b[1] - a[1]).slice(0, most));
  return common.filter((count) => kept.has(count) && count[1] >= fewestRows);
}

/** The levels that get a column each, and after them the pool of the others if it is large enough. */
function chooseLevels(column: string, tally: CommonLevels, most: number, warn: Warn): LevelCount[] {
  const kept = keptLevels(tally, most).filter(([level]) => level !== OTHER_LEVELS);
  const pooledRows = tally.rareRows + sum(tally.common.map(([, rows]) => rows)) - sum(kept.map(([, rows]) => rows));
  if (pooledRows > 0) {
    const isCapped = kept.length < tally.common.length;
    const cause = isCapped
      ? `more than ${most} levels. Raise "maxLevels" to keep more`
      : `levels that fewer than ${FEWEST_PATIENTS} patients have`;
    const result = kept.length > 0 ? 'Pooled the rare levels of' : 'Left out';
    warn(
      'POOLED_LEVELS',
      `${result} column ${show(column)}, which has ${kept.length > 0 || isCapped ? '' : 'only '}${cause}.`,
      {
        column,
        ...(isCapped && { option: 'maxLevels' }),
      },
    );
  }
  if (new Set(kept.map(([level]) => loosely(level))).size < kept.length) {
    const message = `Column ${show(column)} has levels that differ only in case. If they are one, set "synonyms".`;
    warn('SIMILAR_LEVELS', message, { column, option: 'synonyms' });
  }
  return kept.length > 0 && pooledRows >= FEWEST_PATIENTS ? [...kept, [OTHER_LEVELS, pooledRows]] : kept;
}

function refuseTooMany({ columns, levels }: OneHotState, rowCount: number): void {
  const counts = levels.map(({ length }) => length);
  const widest = counts.reduce((most, count) => Math.max(most, count), 0);
  if (widest <= DEFAULT_MAX_LEVELS + 1 || sum(counts) * rowCount <= MOST_CELLS) return;
  const column = columns[counts.indexOf(widest)];
  const size = `${widest} levels, too many to give each a column of ${rowCount} rows`;
  const message = `oneHot: column ${show(column)} has ${size}. Lower "maxLevels", or add the column to "exclude".`;
  throw new DxError('TOO_LARGE', message, { column, option: 'maxLevels' });
}

function sharesOf(counts: readonly LevelCount[]): Float64Array {
  const total = sum(counts.map(([, rows]) => rows));
  return Float64Array.from(counts, ([, rows]) => rows / total);
}

/**
 * Turns each categorical column into 0/1 columns called `name=level`. Levels that fewer than five patients have are
 * pooled as `name=(other)`. A new level joins them, or else takes the training shares, with a warning. Identifiers
 * are dropped, with a warning. Gaps stay gaps.
 */
export const oneHot: TransformFactory<'oneHot', OneHotOptions, OneHotState> = /* @__PURE__ */ defineStep({
  applier: oneHotApplier,
  description: 'indicator coding of the categorical features',
  checkOptions(options: OneHotOptions) {
    const synonyms = recordOf(aString(), "an object of strings, such as { GA: 'AG' }");
    return checkColumnOptions('oneHot', options, { dropFirst: aBoolean(), synonyms, maxLevels: wholeNumber(1) });
  },
  usesOutcome: false,
  fit(data, options, { warn }) {
    const { table } = data;
    const { dropFirst = false, maxLevels = DEFAULT_MAX_LEVELS } = options;
    const chosen = table.namesAt(chooseColumns(table, options, (kind) => kind !== 'numeric'));
    const texts = chosen.filter((name) => table.kind(name) === 'text');
    if (texts.length > 0) {
      const remedy = 'Add identifiers to "exclude", or give real categories the type "categorical" when reading.';
      const message = `Left out ${showList(texts)}: nearly every row differs, as in an identifier. ${remedy}`;
      warn('IDENTIFIER', message, { column: texts[0], option: 'exclude' });
    }
    const synonyms = new Map(Object.entries(options.synonyms ?? {}));
    const visits = patientsOf(data);
    const counted = new Map<string, LevelCount[]>();
    for (const name of chosen.filter((each) => table.kind(each) !== 'text')) {
      const tally = tallyLevels(table, table.position(name), visits, (level) => synonyms.get(level) ?? level);
      const counts = chooseLevels(name, tally, maxLevels, warn);
      if (counts.length > 0) counted.set(name, counts);
    }
    const state = {
      columns: [...counted.keys()],
      levels: Array.from(counted.values(), (counts) => counts.map(([level]) => level)),
      shares: Array.from(counted.values(), sharesOf),
      dropFirst,
      synonyms: [...synonyms],
      identifiers: chosen.filter((name) => !counted.has(name)),
    };
    refuseTooMany(state, table.rowCount);
    if (counted.size > 0) refuseRepeatedNames(table.names.concat(oneHotNames(state).flat()));
    return state;
  },
});
