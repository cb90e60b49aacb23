import { DxError } from '../core/errors.js';
import { aBoolean, aString, checkOption, checkOptions, either, listOf } from '../core/options.js';
import { plural, show, showList } from '../core/text.js';
import { aTable, type Table } from './table.js';

/** Options of `joinTables`. */
export interface JoinTablesOptions {
  /** The column of identifiers: one name, or its name in each table. */
  by: string | readonly [string, string];
  /** What to append to the names that both tables have. Default `['_1', '_2']`. */
  suffixes?: readonly [string, string];
  /** Leave out, with a warning, the first table's rows that the second lacks. By default they are refused. */
  dropUnmatched?: boolean;
}

function rowsByIdentifier(table: Table, name: string): Map<string, number> {
  const rows = new Map<string, number>();
  table.strings(name).forEach((identifier, row) => {
    if (identifier === null) return;
    if (rows.has(identifier))
      throw new DxError(
        'BAD_DATA',
        `joinTables: ${show(identifier)} occurs twice in the second table's ${show(name)}.`,
        { column: name, row },
      );
    rows.set(identifier, row);
  });
  return rows;
}

/** The first table's rows, each with the columns of the second table's row of the same identifier. Nothing is copied. */
export function joinTables(first: Table, second: Table, options: JoinTablesOptions): Table {
  for (const table of [first, second]) checkOption('joinTables', 'table', table, aTable());
  const rules = {
    by: either(aString(), listOf(aString(), 2)),
    suffixes: listOf(aString(), 2),
    dropUnmatched: aBoolean(),
  };
  const { by, suffixes = ['_1', '_2'], dropUnmatched = false } = checkOptions('joinTables', options, rules);
  checkOption('joinTables', 'by', by, rules.by);
  const [firstKey, secondKey] = typeof by === 'string' ? [by, by] : by;
  const rowOf = rowsByIdentifier(second, secondKey);
  const identifiers = first.strings(firstKey) as string[];
  const matched = [...identifiers.keys()].filter((row) => rowOf.has(identifiers[row]));
  const unmatched = identifiers.filter((identifier) => !rowOf.has(identifier));
  const unmatchedRows = [...identifiers.keys()].filter((row) => !rowOf.has(identifiers[row]));
  const lack = `${plural(unmatched.length, 'row')} of the first table had no match in the second`;
  if (unmatched.length > 0 && !dropUnmatched)
    throw new DxError('BAD_DATA', `joinTables: ${lack}: ${showList(unmatched)}. Mend them, or set "dropUnmatched".`, {
      column: firstKey,
      option: 'dropUnmatched',
    });

  const left = unmatched.length > 0 ? first.take(matched) : first;
  const right = second.drop([secondKey]).take(matched.map((row) => rowOf.get(identifiers[row]) as number));
  const [narrow, wide] = left.names.length < right.names.length ? [left, right] : [right, left];
  const narrowNames = new Set(narrow.names);
  const shared = new Set(wide.names.filter((name) => narrowNames.has(name)));
  const names = [left, right].flatMap((table, side) =>
    table.names.map((name) => (shared.has(name) ? name + suffixes[side] : name)),
  );
  if (shared.size > 0 && new Set(names).size < names.length)
    throw new DxError('BAD_DATA', 'joinTables: a name would repeat. Set other "suffixes".', { option: 'suffixes' });
  const joined = (a: Int32Array, b: Int32Array): Int32Array => {
    const both = new Int32Array(names.length);
    both.set(a);
    both.set(b, a.length);
    return both;
  };
  const leakedBy = [left, right].flatMap(({ parts }) => parts.lineage.leakedBy ?? []);
  return left.with({
    names,
    blocks: [...left.parts.blocks, ...right.parts.blocks],
    blockOf: joined(
      left.parts.blockOf,
      right.parts.blockOf.map((block) => block + left.parts.blocks.length),
    ),
    columnOf: joined(left.parts.columnOf, right.parts.columnOf),
    lineage: { ...left.parts.lineage, leakedBy: leakedBy.length > 0 ? leakedBy : undefined },
    warnings: [
      ...first.warnings,
      ...second.warnings,
      ...(unmatched.length > 0
        ? [{ code: 'UNMATCHED' as const, message: `${lack}.`, column: firstKey, rows: unmatchedRows }]
        : []),
    ],
  });
}
