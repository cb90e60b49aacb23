import { indicesWhere } from '../core/arrays.js';
import { collectWarnings, DxError, type Warn, type Warning } from '../core/errors.js';
import { aList, checkOption, checkOptions } from '../core/options.js';
import { plural, show, showList } from '../core/text.js';
import { labelBlock } from '../data/blocks.js';
import { wordsOf } from '../data/column-names.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { classSpread } from '../recipe/folds.js';
import { eachAgainstRest, isBeyondChance, ofLevels } from './association.js';
import { codesOf } from './cells.js';
import { auditDuplicates } from './duplicates.js';
import { findIdentifiers } from './identifiers.js';
import { LEAST_BATCH_SIZE } from './join-groups.js';
import { auditLeaks } from './leaks.js';

/** Options of `auditData`. */
export interface AuditDataOptions {
  /** Each row's batch, plate or site, to check against the outcome although it is no feature. */
  batch?: ArrayLike<string | number | null>;
}

const FEWEST_EVENTS = 30;
// Cramér's V from which a batch is tied to the class.
const TIED = 0.3;
const BATCH_WORDS = 'batch|plate|chip|slide|sentrix|site|center|centre|hospital|clinic|lab|run|scanner|cohort|study';

function auditEvents(data: Dataset, warn: Warn): void {
  const spread = classSpread(data);
  const fewest = Math.min(...spread);
  if (fewest >= FEWEST_EVENTS) return;
  const label = show(data.classes[spread.lastIndexOf(fewest)]);
  warn(
    'FEW_EVENTS',
    `The class ${label} is in only ${plural(fewest, data.group ? 'group' : 'row')}. With fewer than ${FEWEST_EVENTS}, ` +
      'models are unstable and intervals wide. Treat the study as a pilot, and judge it by its lower limits.',
  );
}

function auditBatches(data: Dataset, batch: AuditDataOptions['batch'], warn: Warn): void {
  const { table, group } = data;
  const truths = eachAgainstRest(data);
  const check = (what: string, codes: Float64Array, leastSize: number, remedy: string, column?: string): void => {
    const [found] = truths.map((truth) => ofLevels(truth, codes)).sort((a, b) => b.strength - a.strength);
    if (!(found.strength >= TIED && codes.length >= leastSize * found.levels && isBeyondChance(found, truths.length)))
      return;
    const tie = `${what} is tied to the class (Cramér's V ${found.strength.toFixed(2)})`;
    warn('CONFOUNDED', `${tie}, so a model may learn where a sample came from and not the disease. ${remedy}`, {
      column,
      option: 'group',
    });
  };
  const keepWhole = 'Make it the "group", so that each fold tests on batches it has not seen.';
  if (group)
    check(
      'The group',
      Float64Array.from(group),
      LEAST_BATCH_SIZE,
      'If groups are batches or sites, confirm on one with both classes.',
    );
  if (batch) {
    const { codes } = labelBlock(
      Array.from(batch, (value) => (value === null || Number.isNaN(value) ? null : String(value))),
    );
    check(
      'The batch',
      Float64Array.from(codes, (code) => (code < 0 ? NaN : code)),
      2,
      keepWhole,
    );
  }
  const mentions = new RegExp(BATCH_WORDS, 'i');
  const isBatch = new RegExp(`(^| )(${BATCH_WORDS}) ?(id|no|number|name|code)?$`);
  table.names.forEach((name, position) => {
    if (mentions.test(name) && isBatch.test(wordsOf(name)))
      check(`Column ${show(name)}`, codesOf(table, position), 3, keepWhole, name);
  });
}

/**
 * Looks for what would make a study of this data mislead: too few events, identifiers, repeated rows, columns that
 * give the outcome away, and batches tied to the class. It fits nothing and changes nothing.
 */
export function auditData(data: Dataset, options: AuditDataOptions = {}): Warning[] {
  const owner = 'auditData';
  checkOption(owner, 'data', data, aDataset());
  const { batch } = checkOptions(owner, options, { batch: aList() });
  if (batch && batch.length !== data.rowCount) {
    throw new DxError(
      'BAD_DATA',
      `${owner}: "batch" has ${batch.length} values for ${data.rowCount} rows of the data set.`,
      { option: 'batch' },
    );
  }
  const { warnings, warn } = collectWarnings();
  auditEvents(data, warn);
  if (new Set(data.outcome).size < 2) return warnings;

  const { table } = data;
  warnings.push(...data.warnings.filter(({ code }) => code === 'IDENTIFIER'));
  const identifiers = new Set(findIdentifiers(table));
  if (identifiers.size > 0) {
    warn(
      'IDENTIFIER',
      `The features include what look like identifiers: ${showList(table.namesAt([...identifiers]))}. Their order ` +
        'can follow the outcome. Add each to "exclude", or make it the "group" if patients have several rows.',
      { column: table.names[[...identifiers][0]], option: 'exclude' },
    );
  }
  // An identifier would make every copy of a row differ.
  const measured =
    identifiers.size > 0
      ? table.pick(indicesWhere(table.names.length, (position) => !identifiers.has(position)))
      : table;
  auditDuplicates(measured, data, warn);
  auditLeaks(data, warn);
  auditBatches(data, batch, warn);
  return warnings;
}
