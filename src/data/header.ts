import { DxError } from '../core/errors.js';
import { loosely, show, showList } from '../core/text.js';

// Keyed by the list of names, so that every view of a table shares one index, built only if it is needed.
const indexes = /* @__PURE__ */ new WeakMap<readonly string[], Map<string, number>>();

// Indexing a header costs more than this many scans of it.
const SCANS_BEFORE_INDEX = 6;
// A look-up in the index costs about as much as scanning this many names.
const NAMES_PER_LOOKUP = 16;

function indexOf(header: readonly string[]): Map<string, number> {
  let index = indexes.get(header);
  if (!index) {
    index = new Map();
    for (let position = 0; position < header.length; position++) index.set(header[position], position);
    indexes.set(header, index);
  }
  return index;
}

/** The position of a name in a header, or -1. */
export function findName(header: readonly string[], name: string): number {
  return indexOf(header).get(name) ?? -1;
}

/** The position of each name, or -1. Names in the header's own order, or a few in any order, need no index. */
export function findNames(header: readonly string[], names: readonly string[]): Int32Array {
  const positions = new Int32Array(names.length);
  // One scan also beats an index that is already there, when it finds many names.
  let scans = indexes.has(header) && NAMES_PER_LOOKUP * names.length < header.length ? 0 : SCANS_BEFORE_INDEX;
  for (let i = 0, next = 0; i < names.length; i++) {
    let position = next < header.length && header[next] === names[i] ? next : -1;
    if (position < 0 && scans > 0) position = header.indexOf(names[i], next);
    if (position < 0) position = scans-- > 0 ? header.indexOf(names[i]) : findName(header, names[i]);
    positions[i] = position;
    if (position >= 0) next = position + 1;
  }
  return positions;
}

/** The error for columns that a table lacks, with the likely misspelling if there is one. */
export function missingColumns(header: readonly string[], absent: readonly string[]): DxError {
  const near = header.find((name) => loosely(name) === loosely(String(absent[0])));
  const hint =
    near === undefined ? `The columns are ${showList(header, 10) || 'none'}.` : `Did you mean ${show(near)}?`;
  return new DxError('MISSING_COLUMN', `There is no column ${showList(absent)}. ${hint}`, { column: absent[0] });
}

/** Refuses a header in which a name occurs twice. */
export function refuseRepeatedNames(header: readonly string[]): void {
  const index = indexOf(header);
  if (index.size === header.length) return;
  const repeated = header.find((name, position) => index.get(name) !== position);
  throw new DxError('BAD_DATA', `Two columns are called ${show(repeated)}. Give each its own name.`, {
    column: repeated,
  });
}
