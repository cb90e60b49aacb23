import type { Unzipped } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { DxError } from '../../core/errors.js';
import { pause, pauseIsDue } from '../../core/pause.js';
import { loosely, show, showList } from '../../core/text.js';
import type { Table } from '../../data/table.js';
import { isoDate } from '../dates.js';
import { checkCellCount } from '../layout/layout.js';
import type { LayoutOptions } from '../layout/options.js';
import { tableReader } from '../layout/table-reader.js';
import { badLine } from '../lines.js';
import { unreadable } from '../source.js';
import { listSheets, outline, percentCells, repack, type SheetEntry, type SheetOutline, unpack } from './archive.js';

type Options = LayoutOptions & { readonly sheet?: string | number; readonly maxBytes: number };
type Grid = unknown[][];

// A time of day is stored as a moment of the day before 1900.
const FIRST_DATE = /* @__PURE__ */ Date.UTC(1900, 0, 1);

function chooseSheet(parts: Unzipped, file: string, wanted: Options['sheet']): [SheetEntry, SheetOutline] {
  const sheets = listSheets(parts);
  const namesOf = (some: readonly SheetEntry[]): string =>
    showList(
      some.map(({ name }) => name),
      20,
    );
  if (wanted !== undefined) {
    const found =
      sheets.find(({ name }) => name === wanted) ??
      sheets.find(({ name }) => typeof wanted === 'string' && loosely(name) === loosely(wanted)) ??
      sheets[Number(wanted) - 1];
    if (found) return [found, outline(parts, found)];
    const message = `There is no sheet ${show(wanted)} in ${file}. Set "sheet" to one of ${namesOf(sheets)}.`;
    throw new DxError('BAD_OPTION', message, { option: 'sheet' });
  }
  const visible = sheets
    .filter(({ isHidden }) => !isHidden)
    .map((sheet): [SheetEntry, SheetOutline] => [sheet, outline(parts, sheet)]);
  const tables = visible.filter(([, { holdsTable }]) => holdsTable);
  const choices = tables.length > 0 ? tables : visible.filter(([, { height }]) => height > 0);
  if (choices.length === 1) return choices[0];
  if (choices.length === 0) throw new DxError('BAD_FILE', `There is no table in ${file}: it is empty.`);
  const largest = choices.reduce((best, each) => (each[1].height > best[1].height ? each : best))[0].name;
  const message =
    `${file} has tables on the sheets ${namesOf(choices.map(([sheet]) => sheet))}. ` +
    `Choose one with "sheet", such as { sheet: ${show(largest)} }.`;
  throw new DxError('BAD_FILE', message, { option: 'sheet' });
}

// A cell merged down several rows, such as a patient's diagnosis beside each visit, belongs to all of them. A title
// that is also merged across belongs to none.
function fillMerges(grid: Grid, { merges }: SheetOutline): void {
  for (const [[top, column], [bottom, right]] of merges) {
    if (right > column || column >= (grid[top]?.length ?? 0)) continue;
    for (let row = top + 1; row <= Math.min(bottom, grid.length - 1); row++) grid[row][column] = grid[top][column];
  }
}

function plainCell(cell: unknown): string | number {
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : String(cell);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (!(cell instanceof Date)) return (cell as string | null) ?? '';
  const time = cell.getTime();
  const isTimeOfDay = time < FIRST_DATE && time >= FIRST_DATE - 2 * 864e5;
  return isTimeOfDay ? isoDate(time).slice(11) || '00:00:00' : isoDate(time);
}

async function readGrid(bytes: Uint8Array, workbook: string, options: Options): Promise<{ grid: Grid; file: string }> {
  const parts = unpack(bytes, workbook, options.maxBytes);
  const [sheet, shape] = chooseSheet(parts, workbook, options.sheet);
  const file = `sheet ${show(sheet.name)} of ${workbook}`;
  if (shape.height === 0)
    throw new DxError('BAD_FILE', `There is no table in ${file}: it is empty.`, { option: 'sheet' });
  checkCellCount(file, shape.height, shape.width, options.maxCells);
  if (shape.uncalculated) {
    const fault = `has a formula with no value, in cell ${shape.uncalculated}. Open the workbook in a spreadsheet program, and save it.`;
    throw badLine(file, Number(shape.uncalculated.replace(/\D/g, '')), fault);
  }
  await pause(options.signal);
  const sheets = listSheets(parts);
  const archive = repack(
    parts,
    sheets.filter(({ path }) => path !== sheet.path),
  );
  const grid: Grid = await readSheet(
    archive.buffer as ArrayBuffer,
    sheets.findIndex(({ path }) => path === sheet.path) + 1,
  );
  // As in the sheet's CSV export, so that a model scores both alike.
  for (const [row, column] of percentCells(parts, sheet)) {
    const share = grid[row]?.[column];
    if (typeof share === 'number')
      grid[row][column] = `${Number((100 * share).toPrecision(15))}%`.replace('.', options.decimal ?? '.');
  }
  fillMerges(grid, shape);
  return { grid, file };
}

/** A table from one sheet of a workbook. Formulas give their stored values, and errors such as #DIV/0! are missing. */
export async function read(bytes: Uint8Array, workbook: string, options: Options): Promise<Table> {
  const { signal } = options;
  const { grid, file } = await readGrid(bytes, workbook, options).catch((cause) => {
    throw signal?.aborted ? signal.reason : unreadable(workbook, cause);
  });
  // A table need not start in the first column.
  const indents = grid.map((cells) => cells.findIndex((cell) => cell !== null));
  const left = indents.reduce((least, indent) => (indent < 0 ? least : Math.min(least, indent)), Infinity);
  const reader = tableReader({ owner: 'readTable', file, options });
  for (const [index, cells] of grid.entries()) {
    if (indents[index] >= 0) reader.add(cells.slice(left).map(plainCell), index + 1);
    if (pauseIsDue() || signal?.aborted) await pause(signal);
  }
  return reader.finish();
}
