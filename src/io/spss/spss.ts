import { SavMetaLoader } from 'sav-reader/dist/SavMetaLoader.js';
import { collectWarnings, DxError } from '../../core/errors.js';
import { pause, pauseIsDue } from '../../core/pause.js';
import { missingCodesOf, tidyCodes } from '../../data/missing.js';
import type { Table } from '../../data/table.js';
import { isoDate } from '../dates.js';
import { byRows } from '../layout/by-rows.js';
import { checkCellCount } from '../layout/layout.js';
import { findNotations, fixedNotation } from '../layout/notation.js';
import { type LayoutOptions, typesOf } from '../layout/options.js';
import { unreadable } from '../source.js';
import { SavBytes } from './bytes.js';
import { type CellReader, cellReader } from './cells.js';
import { type Decode, decoderFor, listVariables, type Value, type Variable } from './variables.js';

/** The variables, and each one's values, with empty text for a missing one. */
interface Contents {
  readonly variables: readonly Variable[];
  readonly columns: readonly Value[][];
}

const BYTES_PER_SEGMENT = 255;
// SPSS counts seconds from the start of the Gregorian calendar.
const EPOCH = /* @__PURE__ */ Date.UTC(1582, 9, 14);
const SAMPLE_ROWS = 200;

function nextValue(cells: CellReader, { segments }: Variable, decode: Decode): Value {
  if (segments.length === 0) return cells.nextNumber();
  const parts = segments.map((runs) =>
    Array.from({ length: runs }, cells.nextText).join('').slice(0, BYTES_PER_SEGMENT),
  );
  return decode(parts.join(''));
}

async function readContents(bytes: Uint8Array, file: string, options: LayoutOptions): Promise<Contents> {
  // The layout code, 2 or 3, shows the order of the bytes.
  if (bytes[64] === 0 && bytes[67] > 0) {
    const remedy = 'Open it in SPSS or PSPP, and save it again.';
    throw new DxError('BAD_FILE', `Cannot read ${file}: it is an SPSS file from a big-endian computer. ${remedy}`);
  }
  const reader = new SavBytes(bytes.subarray('$FL2'.length));
  const meta = await SavMetaLoader.readMeta(reader);
  const decode = decoderFor(file, meta, reader, options.encoding);
  const variables = listVariables(file, meta, reader, decode);
  const { compression, n_cases: stated } = meta.header;
  checkCellCount(file, stated, variables.length, options.maxCells);
  const columns = variables.map((): Value[] => []);
  const cells = cellReader(reader.rest(), compression?.bias);
  // Not every program writes the count of rows.
  for (let row = 0; stated < 0 ? cells.hasMore() : row < stated; row++) {
    checkCellCount(file, row + 1, variables.length, options.maxCells);
    variables.forEach((variable, position) => {
      const value = nextValue(cells, variable, decode);
      columns[position].push(Number.isNaN(value) || variable.isMissing(value) ? '' : value);
    });
    if (pauseIsDue() || options.signal?.aborted) await pause(options.signal);
  }
  return { variables, columns };
}

/**
 * A table from an SPSS file. A variable whose every value has a label becomes those labels. One that is labelled only
 * in part, such as a scale with named ends, stays numbers.
 */
export async function read(bytes: Uint8Array, file: string, options: LayoutOptions): Promise<Table> {
  const { missing, maxCells, decimal, signal } = options;
  const { variables, columns } = await readContents(bytes, file, options).catch((cause) => {
    throw signal?.aborted ? signal.reason : unreadable(file, cause);
  });
  const header = variables.map(({ name }) => name);
  const types = typesOf('readTable', options, header);
  const shown = variables.map(({ name, labels, isDate }, position): Value[] => {
    // The user's codes may be the numbers behind the labels.
    const codes = tidyCodes(missingCodesOf(missing, name) ?? []);
    const values = columns[position].map((value) => (codes.includes(value) ? '' : value));
    const isLabelled = labels.size > 0 && values.every((value) => value === '' || labels.has(value));
    if (isLabelled && types.get(name) !== 'numeric' && values.some((value) => value !== '')) {
      types.set(name, types.get(name) ?? 'categorical');
      return values.map((value) => labels.get(value) ?? '');
    }
    return isDate ? values.map((value) => (value === '' ? '' : isoDate(EPOCH + 1000 * Number(value)))) : values;
  });
  const texts = shown.map((values) => values.slice(0, SAMPLE_ROWS).filter((value) => typeof value === 'string'));
  const notations = decimal ? fixedNotation(decimal) : findNotations(texts, undefined);
  const { warnings, warn } = collectWarnings();
  const builder = byRows({ file, header, notations, types, missing, maxCells, warn });
  for (let row = 0; row < shown[0].length; row++)
    builder.add(
      shown.map((values) => values[row]),
      row + 1,
    );
  return builder.finish().with({ warnings });
}
