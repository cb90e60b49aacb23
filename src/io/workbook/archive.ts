// What read-excel-file does not do: hold a workbook to the limits before it is parsed, and tell of hidden sheets,
// merged cells and percentages.
import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import { DxError } from '../../core/errors.js';
import { checkByteCount } from '../source.js';

/** A sheet, as the workbook lists it. */
export interface SheetEntry {
  readonly name: string;
  readonly isHidden: boolean;
  readonly path: string;
}

/** A cell's row and column, from 0. */
export type Address = readonly [row: number, column: number];

/** What a look at a sheet shows, without reading its cells. */
export interface SheetOutline {
  /** One past the last row and column that are written. */
  readonly height: number;
  readonly width: number;
  /** At least two rows have two or more cells. */
  readonly holdsTable: boolean;
  readonly merges: readonly (readonly [first: Address, last: Address])[];
  /** The first formula whose value was never worked out, such as "E4". */
  readonly uncalculated?: string;
}

const WORKBOOK = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const STYLES = 'xl/styles.xml';
// The built-in formats 0% and 0.00%.
const PERCENT_FORMATS = ['9', '10'];
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function attribute(tag: string, name: string): string {
  const [, , value = ''] = new RegExp(`\\s(?:\\w+:)?${name}=(["'])(.*?)\\1`).exec(tag) ?? [];
  return value.replace(/&(#?)(\w+);/g, (whole, isCode, code) =>
    isCode ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[code] ?? whole),
  );
}

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\s(?:[^>"]|"[^"]*")*>`, 'g')) ?? [];
}

function columnIndex(letters: string): number {
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
  return column - 1;
}

function addressOf(reference: string): Address {
  const [, letters = 'A', digits = '1'] = /([A-Z]+)(\d+)/.exec(reference) ?? [];
  return [Number(digits) - 1, columnIndex(letters)];
}

/** The parts of a workbook that hold its cells. No part grows past its stated size, and those are summed first. */
export function unpack(bytes: Uint8Array, file: string, maxBytes: number): Unzipped {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/^xl\/(worksheets\/|_rels\/)?[^/]+\.(xml|rels)$/.test(name) || name.includes('calcChain')) return false;
      total += originalSize;
      checkByteCount(file, total, maxBytes);
      return true;
    },
  });
  if (parts[WORKBOOK] && parts[RELATIONS]) return parts;
  const remedy = 'Unpack it and read the table inside; or, if it is a spreadsheet such as .xlsb, save it as .xlsx.';
  throw new DxError('BAD_FILE', `Cannot read ${file}: it is a zip archive, but no .xlsx workbook. ${remedy}`);
}

/** The workbook's sheets, in order. */
export function listSheets(parts: Unzipped): SheetEntry[] {
  const relations = tags(strFromU8(parts[RELATIONS]), 'Relationship');
  const targets = new Map(relations.map((tag) => [attribute(tag, 'Id'), attribute(tag, 'Target')]));
  return tags(strFromU8(parts[WORKBOOK]), 'sheet').map((tag) => ({
    name: attribute(tag, 'name'),
    isHidden: /hidden/i.test(attribute(tag, 'state')),
    path: `xl/${targets.get(attribute(tag, 'id'))?.replace(/^\/(xl\/)?/, '')}`,
  }));
}

/** The outline of a sheet. A chart's is empty. */
export function outline(parts: Unzipped, { path }: SheetEntry): SheetOutline {
  const xml = new TextDecoder().decode(parts[path]);
  let height = 0;
  let width = 0;
  let fullRows = 0;
  let previous = '';
  let counted = '';
  // A cell that closes at once has only a style.
  for (const [, letters, row] of xml.matchAll(/<(?:\w+:)?c\s(?:[^>]*?\s)?r="([A-Z]+)(\d+)"[^>/]*>(?!<\/)/g)) {
    width = Math.max(width, columnIndex(letters) + 1);
    if (row !== previous) height = Math.max(height, Number(row));
    else if (row !== counted) {
      fullRows++;
      counted = row;
    }
    previous = row;
  }
  const merges = tags(xml.slice(xml.lastIndexOf('sheetData>')), 'mergeCell').map((tag) => {
    const [first, last = first] = attribute(tag, 'ref').split(':');
    return [addressOf(first), addressOf(last)] as const;
  });
  // A formula that gives empty text is marked "str".
  const formulas = xml.includes('</f>')
    ? xml.matchAll(/<c\s([^>]*)><f[^>]*>[^<]*<\/f>(?:<v\s*\/>|<v><\/v>)?<\/c>/g)
    : [];
  let uncalculated: string | undefined;
  for (const [, attributes] of formulas) {
    if (!attributes.includes('t="str"')) uncalculated ??= attribute(` ${attributes}`, 'r');
  }
  return { height, width, holdsTable: fullRows > 1, merges, uncalculated };
}

/** The cells of a sheet that are shown as percentages, and so store a hundredth of what is seen. */
export function percentCells(parts: Unzipped, { path }: SheetEntry): Address[] {
  const styles = new TextDecoder().decode(parts[STYLES]);
  const section = (name: string): string => new RegExp(`${name}[\\s>][^]*${name}>`).exec(styles)?.[0] ?? '';
  // A sign in quotes or after a backslash is only text.
  const custom = tags(section('numFmts'), 'numFmt').filter((tag) =>
    attribute(tag, 'formatCode')
      .replace(/"[^"]*"|[\\_*]./g, '')
      .includes('%'),
  );
  const formats = [...PERCENT_FORMATS, ...custom.map((tag) => attribute(tag, 'numFmtId'))];
  const isPercent = tags(section('cellXfs'), 'xf').map((tag) => formats.includes(attribute(tag, 'numFmtId')));
  if (!isPercent.includes(true)) return [];
  const cells: Address[] = [];
  for (const [tag, style] of strFromU8(parts[path]).matchAll(/<(?:\w+:)?c\s(?:[^>]*?\s)?s="(\d+)"[^>]*>/g))
    if (isPercent[Number(style)]) cells.push(addressOf(/\sr="(\w+)"/.exec(tag)?.[1] ?? ''));
  return cells;
}

/** The parts as an archive with no compression, which the library reads on this thread and needs no worker for. */
export function repack(parts: Unzipped, unwanted: readonly SheetEntry[]): Uint8Array {
  const kept = Object.entries(parts).filter(([path]) => !unwanted.some((sheet) => sheet.path === path));
  // The library knows only "1", and would put LibreOffice's dates four years out.
  const workbook = strToU8(strFromU8(parts[WORKBOOK]).replace('date1904="true"', 'date1904="1"'));
  return zipSync({ ...Object.fromEntries(kept), [WORKBOOK]: workbook }, { level: 0 });
}
