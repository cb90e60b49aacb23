import { dropMissing, extent, indicesWhere } from '../core/arrays.js';
import { wordsOf } from '../data/column-names.js';
import { sequenceColumns } from '../data/residues.js';
import type { Table } from '../data/table.js';
import { codeAt, codesOf } from './cells.js';

const FEWEST_VALUES = 15;
const IDENTIFYING_NAME =
  /(^| )(id|seqn|mrn|uuid|eid)$|^id |^(patient|subject|participant|case|sample|record|row) ?(id|no|num|number)?$/;

function isNamedAsOne(table: Table, position: number): boolean {
  if (!IDENTIFYING_NAME.test(wordsOf(table.names[position]))) return false;
  const codes = dropMissing(codesOf(table, position));
  return codes.every(Number.isInteger) && new Set(codes).size >= FEWEST_VALUES;
}

// Whole numbers that never repeat, and that count up with the rows or leave hardly a number out.
function isSerial(table: Table, position: number): boolean {
  const codes = codesOf(table, position);
  if (!codes.every(Number.isInteger) || new Set(codes).size < codes.length) return false;
  const [least, greatest] = extent(codes);
  return greatest - least < 1.2 * codes.length || codes.every((code, row) => row === 0 || code > codes[row - 1]);
}

// Measurements, genotypes and counts nearly always show a fraction or a repeat in their first few rows.
function startsLikeSerial(table: Table, position: number): boolean {
  for (let row = 0; row < FEWEST_VALUES; row++) {
    const code = codeAt(table, position, row);
    if (!Number.isInteger(code)) return false;
    for (let earlier = 0; earlier < row; earlier++) if (codeAt(table, position, earlier) === code) return false;
  }
  return true;
}

/** The positions of the columns that name rows and do not measure them. Sequences are not among them. */
export function findIdentifiers(table: Table): Int32Array {
  const sequences = new Set(sequenceColumns(table));
  return indicesWhere(table.names.length, (position) => {
    const { kind } = table.blockAt(position);
    if (kind === 'text') return !sequences.has(table.names[position]);
    if (table.rowCount < FEWEST_VALUES) return false;
    if (kind === 'numeric' && startsLikeSerial(table, position) && isSerial(table, position)) return true;
    return !(codeAt(table, position, 0) % 1) && isNamedAsOne(table, position);
  });
}
