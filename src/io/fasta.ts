import { collectWarnings, DxError } from '../core/errors.js';
import { checkOptions } from '../core/options.js';
import { show, showList } from '../core/text.js';
import { labelBlock } from '../data/blocks.js';
import { tableFromBlocks } from '../data/build.js';
import { looksLikeDna, NOT_A_RESIDUE } from '../data/residues.js';
import type { Table } from '../data/table.js';
import { readText } from './decode.js';
import { badLine, splitLines } from './lines.js';
import { openFile, type ReadOptions, readRules, type Source } from './source.js';

/**
 * A table of `id`, `description` and `sequence` from a FASTA file. Wrapped lines are joined and letters put in upper
 * case. A final `*` is dropped; other stops, gaps and unknown residues are kept.
 */
export async function readFasta(source: Source, options: ReadOptions = {}): Promise<Table> {
  checkOptions('readFasta', options, readRules());
  const opened = await openFile('readFasta', source, options);
  const file = opened.name;
  const records: { id: string; description: string | null; sequence: string; line: number }[] = [];
  const { push, end } = splitLines(file, (raw, number) => {
    const line = raw.trim();
    if (line === '' || line.startsWith(';')) return;
    if (line.startsWith('>')) {
      const title = line.slice(1).trim();
      const [id] = title.split(/\s/, 1);
      if (id === '') throw badLine(file, number, 'has no identifier after ">".');
      records.push({ id, description: title.slice(id.length).trim() || null, sequence: '', line: number });
      return;
    }
    if (records.length === 0)
      throw badLine(file, number, 'comes before any header. Start each sequence with a line such as ">name".');
    const [stray] = NOT_A_RESIDUE.exec(line) ?? [];
    if (stray) throw badLine(file, number, `has ${show(stray)}, which is no residue.`);
    records[records.length - 1].sequence += line.replace(/\s/g, '').toUpperCase();
  });
  for await (const text of readText(opened, options.encoding)) push(text);
  end();

  if (records.length === 0) throw new DxError('BAD_FILE', `There is no sequence in ${file}: it is empty.`);
  const empty = records.find(({ sequence }) => sequence === '');
  if (empty) throw badLine(file, empty.line, 'is a header with no sequence under it.');
  const sequences = records.map(({ sequence }) => sequence.replace(/\*$/, ''));
  const ids = labelBlock(records.map(({ id }) => id));
  const { warnings, warn } = collectWarnings();
  if (looksLikeDna(sequences))
    warn('NOT_PROTEIN', 'The sequences look like DNA or RNA, not protein. Translate them first.');
  if (ids.levels.length < records.length) {
    // The identifiers are not quoted, as warnings reach shared files.
    const firstRows = new Map(Array.from(ids.codes, (code, row) => [code, row] as const).reverse());
    const rows = [...ids.codes.keys()].filter((row) => firstRows.get(ids.codes[row]) !== row);
    warn('REPEATED_ID', `An earlier identifier occurs again at row index ${showList(rows)}.`, { column: 'id', rows });
  }
  const blocks = [ids, labelBlock(records.map(({ description }) => description)), labelBlock(sequences)];
  return tableFromBlocks(['id', 'description', 'sequence'], records.length, blocks, warnings);
}
