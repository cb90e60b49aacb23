// Where every input has few levels, as genotypes do, a few inputs at a time share a table with an entry for each
// combination of their levels. A row then costs one addition for each table, in place of a product for each input.
import { sum } from '../core/arrays.js';
import type { Design } from './design.js';
import type { Batches } from './network.js';

interface LevelTable {
  /** Its first input, and how many it has. The last table also has the bias, as an input that is always 1. */
  readonly first: number;
  width: number;
  /** Each entry's values of those inputs. */
  combinations: number[][];
  /** Each row's entry. */
  readonly entryOf: Int32Array;
}

/** The tables for a design, and the kernel memory that they need. */
export interface LevelPlan {
  readonly tables: readonly LevelTable[];
  readonly lengths: Record<'entries' | 'levels' | 'byInput' | 'sums' | 'slopes', number>;
}

/** The first layer's part of one pass through the batches. */
export interface FirstLayer {
  /** Takes the weights that are in kernel memory. */
  begin(): void;
  /** Writes a batch's hidden input sums. */
  forward(batch: number): void;
  /** Adds a batch's part of the gradient, once the hidden units hold their slopes. */
  backward(batch: number): void;
  /** Completes the gradient. */
  end(): void;
}

const UNITS_PER_ENTRY = 8;
const ENTRY_BYTES = 8 * UNITS_PER_ENTRY;
const MOST_LEVELS = 6;
// Filling a table must cost much less than the rows that use it, and all the tables should stay in the cache.
const ROWS_PER_ENTRY = 8;
const MOST_ENTRIES = 81;

// Replaces each value by the index of its level, and returns the levels; nothing if they are many.
function codeLevels(column: Float64Array): number[] | undefined {
  const levels: number[] = [];
  // A small cache in front of the search, whose branches could not be predicted.
  const [cached, codes] = [new Float64Array(64).fill(NaN), new Int32Array(64)];
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    const slot = (value * 1021.3) & 63;
    if (cached[slot] !== value) {
      if (!levels.includes(value) && levels.push(value) > MOST_LEVELS) return undefined;
      cached[slot] = value;
      codes[slot] = levels.indexOf(value);
    }
    column[row] = codes[slot];
  }
  return levels;
}

function appendDigit(numbers: Int32Array, base: number, digits: Float64Array): void {
  for (let row = 0; row < numbers.length; row++) numbers[row] = numbers[row] * base + digits[row];
}

/** Groups the inputs into tables, if that will be quicker than multiplying. */
export function planLevelTables({ rowCount, width, read }: Design, hidden: number): LevelPlan | undefined {
  const mostEntries = Math.min(MOST_ENTRIES, rowCount / ROWS_PER_ENTRY);
  const column = new Float64Array(rowCount);
  const tables: LevelTable[] = [];
  for (let j = 0; j <= width; j++) {
    if (j < width) read(j, column, 0);
    const levels = codeLevels(j < width ? column : column.fill(1));
    if (!levels) return undefined;
    if (j === 0 || tables[tables.length - 1].combinations.length * levels.length > mostEntries) {
      tables.push({ first: j, width: 0, combinations: [[]], entryOf: new Int32Array(rowCount) });
    }
    const table = tables[tables.length - 1];
    table.width++;
    table.combinations = table.combinations.flatMap((earlier) => levels.map((level) => [...earlier, level]));
    appendDigit(table.entryOf, levels.length, column);
  }
  const units = UNITS_PER_ENTRY * Math.ceil(hidden / UNITS_PER_ENTRY);
  if (1.2 * units * tables.length > hidden * width) return undefined;
  const entryCount = sum(tables.map(({ combinations }) => combinations.length));
  const levels = sum(tables.map((table) => table.combinations.length * table.width));
  // Two entries fit one number, which leaves ample room for the batches' padding.
  const entries = (rowCount + 8) * tables.length;
  return {
    tables,
    lengths: {
      entries,
      levels,
      byInput: UNITS_PER_ENTRY * (width + 1),
      sums: units * entryCount,
      slopes: units * entryCount,
    },
  };
}

/** The first layer by look-up, in batches that were opened with the plan's lengths. */
export function lookupLayer(
  { tables }: LevelPlan,
  { kernels, arrays, height }: Batches<keyof LevelPlan['lengths']>,
  inputs: number,
  hidden: number,
): FirstLayer {
  const { weights, gradient, levels, byInput, sums, slopes } = arrays;
  const entries = new Int32Array(arrays.entries.buffer, arrays.entries.byteOffset, 2 * arrays.entries.length);
  let [entryCount, levelCount] = [0, 0];
  const places = tables.map(({ first, width, combinations, entryOf }, index) => {
    for (let row = 0; row < entryOf.length; row++) {
      entries[(row & ~1) * tables.length + 2 * index + (row & 1)] = (entryCount + entryOf[row]) * ENTRY_BYTES;
    }
    levels.set(combinations.flat(), levelCount);
    const place = {
      width,
      count: combinations.length,
      offset: entryCount * ENTRY_BYTES,
      levelsAt: levels.byteOffset + 8 * levelCount,
      inputsAt: byInput.byteOffset + first * ENTRY_BYTES,
    };
    entryCount += combinations.length;
    levelCount += combinations.length * width;
    return place;
  });
  const [unitsAt, entriesAt, sumsAt, slopesAt] = [arrays.units, entries, sums, slopes].map((array) => array.byteOffset);
  const eachEight = (visit: (firstUnit: number, tablesOffset: number) => void): void => {
    for (let unit = 0; unit < hidden; unit += UNITS_PER_ENTRY) visit(unit, 8 * unit * entryCount);
  };
  const onEntries = (kernel: typeof kernels.sumEntries, tablesAt: number) => (batch: number) =>
    eachEight((unit, offset) =>
      kernel(
        unitsAt + 8 * unit * height,
        8 * height,
        tablesAt + offset,
        entriesAt + 4 * batch * height * tables.length,
        tables.length,
      ),
    );
  return {
    forward: onEntries(kernels.sumEntries, sumsAt),
    backward: onEntries(kernels.addToEntries, slopesAt),
    begin() {
      sums.fill(0);
      slopes.fill(0);
      eachEight((unit, start) => {
        for (let h = unit; h < Math.min(hidden, unit + UNITS_PER_ENTRY); h++) {
          for (let j = 0; j <= inputs; j++) byInput[j * UNITS_PER_ENTRY + h - unit] = weights[h * (inputs + 1) + j];
        }
        for (const { width, count, offset, levelsAt, inputsAt } of places) {
          kernels.addCombinations(
            sumsAt + start + offset,
            ENTRY_BYTES,
            count,
            levelsAt,
            8 * width,
            8,
            inputsAt,
            ENTRY_BYTES,
            width,
            ENTRY_BYTES,
          );
        }
      });
    },
    end: () =>
      eachEight((unit, start) => {
        byInput.fill(0);
        for (const { width, count, offset, levelsAt, inputsAt } of places) {
          kernels.addCombinations(
            inputsAt,
            ENTRY_BYTES,
            width,
            levelsAt,
            8,
            8 * width,
            slopesAt + start + offset,
            ENTRY_BYTES,
            count,
            ENTRY_BYTES,
          );
        }
        for (let h = unit; h < Math.min(hidden, unit + UNITS_PER_ENTRY); h++) {
          for (let j = 0; j <= inputs; j++) gradient[h * (inputs + 1) + j] += byInput[j * UNITS_PER_ENTRY + h - unit];
        }
      }),
  };
}
