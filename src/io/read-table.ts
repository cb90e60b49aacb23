import { DxError } from '../core/errors.js';
import { aString, checkOptions, either, type Rules, wholeNumber } from '../core/options.js';
import type { Table } from '../data/table.js';
import type { Format } from './formats.js';
import { type OpenFile, openFile, readBytes, type Source, WHOLE_FILE_LIMITS } from './source.js';
import { type CsvOptions, csvRules, readDelimited } from './text/csv.js';

/** Options of `readTable`. */
export interface ReadTableOptions extends CsvOptions {
  /** A workbook's sheet: its name, or its number from 1. Needed only if several sheets hold tables. */
  sheet?: string | number;
}

const FORMAT_NAMES = { text: 'delimited text', workbook: 'a workbook', spss: 'an SPSS file' } as const;

// Options that would change the table, and that a format cannot honour.
const UNUSABLE: Readonly<Record<Format, readonly (keyof ReadTableOptions)[]>> = {
  text: ['sheet'],
  workbook: [],
  spss: ['sheet', 'skip', 'transpose'],
};

/** The rules of the options. */
export function tableRules(): Rules<ReadTableOptions> {
  return { sheet: either(aString(), wholeNumber(1)), ...csvRules() };
}

/** Opens a source, and refuses the options that its format cannot honour. */
export async function openTable(owner: string, source: Source, options: ReadTableOptions): Promise<OpenFile> {
  const file = await openFile(owner, source, options);
  const option = UNUSABLE[file.format].find((name) => options[name]);
  if (!option) return file;
  file.close();
  const message = `${owner}: "${option}" does not apply to ${file.name}, which is ${FORMAT_NAMES[file.format]}. Leave it out.`;
  throw new DxError('BAD_OPTION', message, { option });
}

/** A table from an open workbook or SPSS file. */
export async function readBinary(file: OpenFile, options: ReadTableOptions): Promise<Table> {
  const bytes = await readBytes(file);
  const { read } = await (file.format === 'workbook' ? import('./workbook/workbook.js') : import('./spss/spss.js'));
  return read(bytes, file.name, { ...WHOLE_FILE_LIMITS, ...options });
}

/**
 * A table from delimited text, an Excel workbook (.xlsx) or an SPSS file (.sav). The format is told from the content,
 * and its reader is loaded only then.
 */
export async function readTable(source: Source, options: ReadTableOptions = {}): Promise<Table> {
  const owner = 'readTable';
  const checked = checkOptions(owner, options, tableRules());
  const file = await openTable(owner, source, checked);
  return file.format === 'text' ? readDelimited(owner, file, checked) : readBinary(file, checked);
}
