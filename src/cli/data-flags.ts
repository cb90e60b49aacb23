// From flags to the options of readTable and dataset.
import type { Label } from '../core/target.js';
import { sameClass } from '../data/outcome.js';
import type { ColumnType, DatasetOptions, Table } from '../entries/data.js';
import type { ReadTableOptions } from '../entries/io.js';
import type { Model } from '../entries/predict.js';
import { listInputs } from '../recipe/input-list.js';
import { type Call, UsageError } from './command.js';

const DELIMITERS: Readonly<Record<string, string>> = { tab: '\t', '\\t': '\t', space: ' ' };

// A column's name may hold "=" itself, so the last one parts the two.
function pairsOf(values: readonly string[]): [column: string | undefined, value: string][] {
  return values.map((text) => {
    const at = text.lastIndexOf('=');
    return [at < 0 ? undefined : text.slice(0, at), text.slice(at + 1)];
  });
}

function missingCodes(call: Call): ReadTableOptions['missing'] {
  const byColumn = Map.groupBy(pairsOf(call.all('missing') ?? []), ([column]) => column);
  const codes = new Map(
    Array.from(byColumn, ([column, pairs]) => [column, pairs.flatMap(([, code]) => code.split(',')).filter(Boolean)]),
  );
  if (!codes.has(undefined)) return codes.size > 0 ? Object.fromEntries(codes) : undefined;
  if (codes.size === 1) return codes.get(undefined);
  throw new UsageError('Give every --missing as COLUMN=CODE, or every one as a code for all columns.');
}

/** How the flags say that a table is to be read. */
export function readingOptions(call: Call): ReadTableOptions {
  const types = pairsOf(call.all('type') ?? []);
  if (types.some(([column]) => column === undefined))
    throw new UsageError('--type takes COLUMN=TYPE, such as --type stage=categorical.');
  const delimiter = call.text('delimiter');
  return {
    sheet: call.text('sheet'),
    types: types.length > 0 ? (Object.fromEntries(types) as Record<string, ColumnType>) : undefined,
    missing: missingCodes(call),
    encoding: call.text('encoding'),
    delimiter: delimiter && (Object.hasOwn(DELIMITERS, delimiter) ? DELIMITERS[delimiter] : delimiter),
    decimal: call.text('decimal') as ReadTableOptions['decimal'],
    skip: call.number('skip'),
    transpose: call.has('transpose'),
    quotes: call.text('quotes') as ReadTableOptions['quotes'],
    rowNames: call.has('rowNames') ?? (call.has('noRowNames') && false),
    header: call.has('noHeader') ? false : call.number('header'),
    annotations: call.list('annotations'),
    maxCells: call.number('maxCells'),
    maxBytes: call.number('maxBytes'),
    signal: call.signal,
  };
}

/** The same for new patients. Their labels are kept as written, as only the model can tell `250.10` from a number. */
export function scoringOptions(call: Call, model: Model, isCarried?: (name: string) => boolean): ReadTableOptions {
  const labels = listInputs(model.parts).flatMap(({ name, type }) => (type === 'number' ? [] : [name]));
  const asWritten = new Set(labels);
  return { ...readingOptions(call), keepText: (name) => asWritten.has(name) || isCarried?.(name) === true };
}

/** The outcome's column, which the command cannot do without. */
export function outcomeColumn(call: Call): string {
  const outcome = call.text('outcome');
  if (outcome === undefined) throw new UsageError('--outcome is missing. Name the column that holds the diagnosis.');
  return outcome;
}

/** Which columns of a table the flags make the outcome, the group and the features. */
export function datasetOptions(call: Call, table: Table): DatasetOptions {
  const outcome = outcomeColumn(call);
  const labels = table.has(outcome) ? (table.strings(outcome) as string[]) : [];
  const classes = call.list('classes', labels);
  return {
    outcome,
    positive: call.text('positive'),
    negative: call.list('negative', labels),
    againstRest: call.has('againstRest'),
    classes: String(classes) === 'all' ? 'all' : classes,
    ordered: call.has('ordered'),
    group: call.has('noGroup') ? false : call.text('group'),
    features: call.list('features', table.names),
    exclude: call.list('exclude', table.names),
  };
}

type KnownClasses = Pick<Model, 'classes' | 'ordered' | 'labels'>;

function twoClasses(
  { classes, labels }: KnownClasses,
  given: DatasetOptions,
  found: readonly string[],
): DatasetOptions {
  const has = (label: Label): boolean => found.some((each) => sameClass(each, label));
  const options = { ...given, positive: given.positive ?? labels.positive };
  if (found.length === 1 && classes.some(has)) return { ...options, classes, negative: undefined, againstRest: false };
  const negatives = [given.negative ?? []].flat().filter(has);
  if (negatives.length > 0) return { ...options, negative: negatives };
  if (found.length <= 2 || given.negative || given.againstRest) return options;
  // Where a file has further classes, the model's negative class shows whether they were pooled or left out in training.
  if (found.includes(String(labels.negative))) return { ...options, negative: labels.negative };
  return { ...options, againstRest: labels.negative === `not ${options.positive}` };
}

/** The same for patients from elsewhere, who may lack some of the classes that a model knows. */
export function externalOptions(call: Call, table: Table, known: KnownClasses): DatasetOptions {
  const given = datasetOptions(call, table);
  if (known.classes.length > 2) {
    const classes = typeof given.classes === 'object' ? given.classes : known.classes;
    return { ...given, classes, ordered: known.ordered };
  }
  const found = [...new Set(table.strings(outcomeColumn(call)))].filter((label) => label !== null);
  return twoClasses(known, given, found);
}
