import { outerColumns } from '../data/column-rules.js';
import { identifyingLabels, identifyingNumbers, isSerial } from '../data/identifiers.js';
import { holdsSequences } from '../data/residues.js';
import type { Table } from '../data/table.js';
import { codesOf } from './cells.js';

const FEWEST_ROWS = 15;

/**
 * The positions of the features that name rows and do not measure them: those that the user chose although `dataset`
 * would leave them out, and free text and counters, which it gives the benefit of the doubt.
 */
export function findIdentifiers(table: Table): Int32Array {
  return outerColumns(table).filter((position) => {
    const block = table.blockAt(position);
    const name = table.names[position];
    if (block.kind === 'text') return !holdsSequences(block);
    if (block.kind !== 'numeric') return identifyingLabels(name, block) !== undefined;
    if (table.rowCount < FEWEST_ROWS || block.reading?.date) return false;
    const values = codesOf(table, position);
    return identifyingNumbers(name, values, false) !== undefined || isSerial(values);
  });
}
