// Where every input has few levels, as genotypes do, a few inputs at a time share a table with an entry for each
// combination of their levels. A row then costs one product for each table, in place of a product and a sum for each input.
import { addressesOf } from '../../../kernels/workspace.js';
import type { Design } from '../design.js';
import type { Batches } from './network.js';

interface LevelInput {
  readonly levels: readonly number[];
  /** Its table's first entry, and how many entries the inputs before it in that table make. */
  readonly start: number;
  readonly earlier: number;
}

/** The tables for a design, and the kernel memory that they need. */
export interface LevelPlan {
  /** The last is the bias, an input that is always 1. */
  readonly inputs: readonly LevelInput[];
  /** Each table's entry for each row. */
  readonly tables: readonly Int32Array[];
  readonly entryCount: number;
  readonly lengths: Record<'entries' | 'levels' | 'byInput' | 'factors' | 'slopes', number>;
}

/** The first layer's part of one pass through the batches. */
export interface FirstLayer {
  /** Takes the weights that are in kernel memory. It declines those so large that a product could overflow. */
  begin(): boolean;
  /** Writes a batch's hidden outputs. */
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
const LARGEST_EXPONENT = 700;

// Replaces each value by the index of its level, and returns the levels; nothing if they are many.
function codeLevels(column: Float64Array): number[] | undefined {
  const levels: number[] = [];
  // A small cache in front of the search, whose branches could not be predicted.
  const cached = new Float64Array(64).fill(NaN);
  const codes = new Int32Array(64);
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

function addMultiples(entries: Int32Array, factor: number, digits: Float64Array): void {
  for (let row = 0; row < entries.length; row++) entries[row] += factor * digits[row];
}

/** Groups the inputs into tables, if that will be quicker than multiplying. */
export function planLevelTables({ rowCount, width, read }: Design, hidden: number): LevelPlan | undefined {
  const mostEntries = Math.min(MOST_ENTRIES, rowCount / ROWS_PER_ENTRY);
  const column = new Float64Array(rowCount);
  const inputs: LevelInput[] = [];
  const tables: Int32Array[] = [];
  let start = 0;
  let size = 0;
  for (let j = 0; j <= width; j++) {
    if (j < width) read(j, column, 0);
    const levels = codeLevels(j < width ? column : column.fill(1));
    if (!levels) return undefined;
    if (j === 0 || size * levels.length > mostEntries) {
      start = start + size;
      size = 1;
      tables.push(new Int32Array(rowCount).fill(start));
    }
    inputs.push({ levels, start, earlier: size });
    addMultiples(tables[tables.length - 1], size, column);
    size *= levels.length;
  }
  const units = UNITS_PER_ENTRY * Math.ceil(hidden / UNITS_PER_ENTRY);
  if (1.2 * units * tables.length > hidden * width) return undefined;
  const entryCount = start + size;
  const lengths = {
    // Two entries fit one number, which leaves ample room for the batches' padding.
    entries: (rowCount + 8) * tables.length,
    levels: MOST_LEVELS * inputs.length,
    byInput: UNITS_PER_ENTRY * inputs.length,
    factors: units * entryCount,
    slopes: units * entryCount,
  };
  return { inputs, tables, entryCount, lengths };
}

/** The first layer by look-up, in batches that were opened with the plan's lengths. */
export function lookupLayer(
  { inputs, tables, entryCount }: LevelPlan,
  { kernels, arrays, height, gain }: Batches<keyof LevelPlan['lengths']>,
  hidden: number,
): FirstLayer {
  const { weights, gradient, levels, byInput, factors, slopes } = arrays;
  const entries = new Int32Array(arrays.entries.buffer, arrays.entries.byteOffset, 2 * arrays.entries.length);
  tables.forEach((entryOf, index) => {
    for (let row = 0; row < entryOf.length; row++) {
      entries[(row & ~1) * tables.length + 2 * index + (row & 1)] = entryOf[row] * ENTRY_BYTES;
    }
  });
  const reaches = Float64Array.from(inputs, (input, j) => {
    levels.set(input.levels, MOST_LEVELS * j);
    return Math.max(...input.levels.map(Math.abs));
  });
  const at = addressesOf(arrays);
  const onInput = (kernel: typeof kernels.extendTable, tablesAt: number, j: number): void => {
    const { levels: own, start, earlier } = inputs[j];
    kernel(
      tablesAt + start * ENTRY_BYTES,
      earlier * ENTRY_BYTES,
      at.byInput + j * ENTRY_BYTES,
      at.levels + 8 * MOST_LEVELS * j,
      own.length,
    );
  };
  const onEntries = (kernel: typeof kernels.lookUpOutputs, tablesAt: number) => (batch: number) => {
    const batchAt = at.entries + 4 * batch * height * tables.length;
    for (let unit = 0; unit < hidden; unit += UNITS_PER_ENTRY) {
      kernel(at.units + 8 * unit * height, 8 * height, tablesAt + 8 * unit * entryCount, batchAt, tables.length, gain);
    }
  };
  const count = inputs.length;
  return {
    forward: onEntries(kernels.lookUpOutputs, at.factors),
    backward: onEntries(kernels.addToEntries, at.slopes),
    begin() {
      for (let unit = 0; unit < hidden; unit += UNITS_PER_ENTRY) {
        byInput.fill(0);
        for (let h = unit; h < Math.min(hidden, unit + UNITS_PER_ENTRY); h++) {
          let reach = 0;
          for (let j = 0; j < count; j++) {
            const weight = gain * weights[h * count + j];
            byInput[j * UNITS_PER_ENTRY + h - unit] = weight;
            reach += Math.abs(weight) * reaches[j];
          }
          if (!(reach <= LARGEST_EXPONENT)) return false;
        }
        for (let j = 0; j < count; j++) {
          const first = unit * entryCount + UNITS_PER_ENTRY * inputs[j].start;
          if (inputs[j].start !== inputs[j - 1]?.start) factors.fill(1, first, first + UNITS_PER_ENTRY);
          onInput(kernels.extendTable, at.factors + 8 * unit * entryCount, j);
        }
      }
      return true;
    },
    end() {
      for (let unit = 0; unit < hidden; unit += UNITS_PER_ENTRY) {
        for (let j = count - 1; j >= 0; j--) onInput(kernels.foldTable, at.slopes + 8 * unit * entryCount, j);
        for (let h = unit; h < Math.min(hidden, unit + UNITS_PER_ENTRY); h++) {
          for (let j = 0; j < count; j++) gradient[h * count + j] += byInput[j * UNITS_PER_ENTRY + h - unit];
        }
      }
      slopes.fill(0);
    },
  };
}
