import { indicesWhere } from '../../core/arrays.js';
import type { Rule } from '../../core/options.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, chooseColumns, isNumeric } from '../../recipe/columns.js';

/** Which columns a filter judges. The others pass by. */
export interface FilterOptions extends ColumnOptions {
  /** Columns whose names match this regular expression, in any case, pass by too. There need not be any. */
  exceptMatching?: string;
}

/** The rule for `exceptMatching`. */
export function aPattern(): Rule {
  const test = (value: unknown): boolean => {
    try {
      return typeof value === 'string' && Boolean(new RegExp(value));
    } catch {
      return false;
    }
  };
  return { allowed: 'a regular expression in a string, such as "^(age|sex)$"', test };
}

// Every fold shares its table's header, so the last search of each is remembered.
const lastMatches = /* @__PURE__ */ new WeakMap<readonly string[], { pattern: string; positions: Int32Array }>();

function matching(header: readonly string[], pattern: string): Int32Array {
  const known = lastMatches.get(header);
  if (known?.pattern === pattern) return known.positions;
  const expression = new RegExp(pattern, 'i');
  const positions = indicesWhere(header.length, (position) => expression.test(header[position]));
  lastMatches.set(header, { pattern, positions });
  return positions;
}

/** The positions of the columns that a filter judges, less any at the `spared` positions. */
export function judgedColumns(
  table: Table,
  options: FilterOptions,
  spared: Iterable<number> = [],
  suits = isNumeric,
): Int32Array {
  const chosen = chooseColumns(table, options, suits);
  const { exceptMatching } = options;
  const passing = [...spared, ...(exceptMatching === undefined ? [] : matching(table.names, exceptMatching))];
  if (passing.length === 0) return chosen;
  const passes = new Uint8Array(table.names.length);
  for (const position of passing) passes[position] = 1;
  let count = 0;
  for (let i = 0; i < chosen.length; i++) if (!passes[chosen[i]]) chosen[count++] = chosen[i];
  return chosen.subarray(0, count);
}
