// Keeps what is no patient out of a table: a header that is repeated, and notes or totals at the foot.
import { plural } from '../../core/text.js';
import type { Layout, Row, TableBuilder } from './layout.js';
import { cellsOf } from './rows.js';

const TOTAL = /^[\s"]*((grand )?totals?|sum|mean|average|median|summe|gesamt):?[\s"]*($|[,;|\t])/i;
// These may be a patient's initials, so they count only under a total.
const SPREAD = /^[\s"]*(sd|std|sem?|n|min|max):?[\s"]*($|[,;|\t])/i;
const MOST_FOOTER_LINES = 30;
const COMMENT = /^"?(#|\(\d+ rows?( affected)?\))/;

function isSameRow(a: Row, b: Row | undefined): boolean {
  if (typeof a === 'string' || typeof b !== 'object') return a === b;
  return a[0] === b[0] && a.every((cell, column) => cell === b[column]);
}

/**
 * A builder that passes on only the rows of data. A row that may be a note waits, and counts after all if data
 * follows. A total is looked for only with `mayTotal`, where no patient's first cell could be such a word.
 */
export function withoutFooter(
  layout: Layout,
  builder: TableBuilder,
  { headerRow, mayTotal }: { readonly headerRow: Row | undefined; readonly mayTotal: boolean },
): TableBuilder {
  const waiting: [Row, number][] = [];
  let last = Infinity;
  const mayBeFooter = (row: Row, line: number): boolean => {
    const start = typeof row === 'string' ? row : String(row[0]);
    if (waiting.length === MOST_FOOTER_LINES) return false;
    if (mayTotal && (TOTAL.test(start) || (waiting.length > 0 && SPREAD.test(start)))) return true;
    const standsApart = waiting.length > 0 || line > last + 1 || COMMENT.test(start);
    if (!standsApart || layout.header.length < 2) return false;
    const cells = cellsOf(layout, row);
    const filled = cells.filter((cell) => cell !== '');
    const isSentence = /\p{L}.*\s/u.test(filled[0] ?? '');
    return isSentence && (filled.length === 1 || cells.length <= layout.header.length / 2);
  };
  const add = (row: Row, line: number): void => {
    if (isSameRow(row, headerRow)) return;
    if (mayBeFooter(row, line)) waiting.push([row, line]);
    else {
      if (waiting.length > 0) for (const held of waiting.splice(0)) builder.add(...held);
      builder.add(row, line);
    }
    last = line;
  };
  const finish: TableBuilder['finish'] = () => {
    if (waiting.length > 0) {
      const [[, line]] = waiting;
      const message = `Skipped ${plural(waiting.length, 'line')} of notes or totals under the table, from line ${line}.`;
      layout.warn('TITLE_SKIPPED', message, { line });
    }
    return builder.finish();
  };
  return { add, finish };
}
