// What a model remembers of its input columns. It is saved with the model, so it holds nothing of any one patient.
import { indicesWhere } from '../core/arrays.js';
import { safeMedian, safeRange } from '../core/disclosure.js';
import type { Dataset } from '../data/dataset.js';
import { commonest, tallyLevels } from '../data/levels.js';
import { patientsOf, presentValues } from '../data/patients.js';
import type { Reading } from '../data/reading.js';
import type { Table } from '../data/table.js';
import type { FittedStep } from './applier.js';
import { flattenFitted } from './fitted.js';

/** An input that holds labels. */
export interface Category {
  readonly name: string;
  /** The levels that at least five patients had, and any other that a step knows. */
  readonly levels: readonly string[];
  /** The commonest of them, if there are any. */
  readonly reference?: string;
  /** Training had other levels too, each in fewer than five patients. */
  readonly hasRareLevels?: boolean;
}

/** The columns that a model needs, as they were in training. A model may have 500,000, so each field is one list. */
export interface InputSchema {
  readonly names: readonly string[];
  /** The range of each numeric column, rounded outwards; NaN for a column of labels or text. */
  readonly least: Float64Array;
  readonly greatest: Float64Array;
  /** The smoothed median of each numeric column; NaN for the others. */
  readonly medians: Float64Array;
  /** 1 where every value was a whole number. */
  readonly whole: Uint8Array;
  /** The columns of labels. One that is neither numeric nor here holds free text, such as a sequence. */
  readonly categories: readonly Category[];
  /** How the cells of some inputs were read: their unit, their codes for a missing value, and the like. */
  readonly readings: readonly { readonly reading: Reading; readonly inputs: Int32Array }[];
  /** Each column's place among the `width` columns of the training table, for rows that come without names. */
  readonly positions: Int32Array;
  readonly width: number;
}

/** The levels that the steps of a fitted recipe tell apart, by column. */
export function declaredLevels(fitted: FittedStep): Map<string, string[]> {
  const known = new Map<string, string[]>();
  for (const { applier, state } of flattenFitted(fitted))
    for (const [name, levels] of applier.levels?.(state) ?? [])
      known.set(name, [...new Set([...(known.get(name) ?? []), ...levels])]);
  return known;
}

/** The reading of each input that has one, by its index. */
export function readingsOf({ readings }: InputSchema): Map<number, Reading> {
  return new Map(readings.flatMap(({ reading, inputs }) => Array.from(inputs, (input) => [input, reading] as const)));
}

function describeReadings(table: Table, positions: Int32Array): InputSchema['readings'] {
  const readingAt = (input: number): Reading | undefined => table.blockAt(positions[input]).reading;
  const having = indicesWhere(positions.length, (input) => readingAt(input) !== undefined);
  const alike = Map.groupBy(having, (input) => JSON.stringify(readingAt(input)));
  alike.delete('{}');
  return Array.from(alike, ([json, inputs]) => ({ reading: JSON.parse(json), inputs: Int32Array.from(inputs) }));
}

/** Describes the columns of the training data that a fitted recipe needs, in the table's order. */
export function describeInputs(data: Dataset, needed: readonly string[], fitted: FittedStep): InputSchema {
  const { table } = data;
  const visits = patientsOf(data);
  const positions = table.positions(needed).sort();
  const names = table.namesAt(positions);
  const least = new Float64Array(positions.length).fill(NaN);
  const greatest = least.slice();
  const medians = least.slice();
  const whole = new Uint8Array(positions.length);
  const categories: Category[] = [];
  const declared = declaredLevels(fitted);
  const buffer = new Float64Array(table.rowCount);
  positions.forEach((position, i) => {
    const { kind } = table.blockAt(position);
    if (kind === 'numeric') {
      const present = presentValues(table.readNumbers(position, buffer), visits);
      [least[i], greatest[i]] = safeRange(present);
      whole[i] = Number(present.every(Number.isInteger));
      medians[i] = safeMedian(present);
    } else if (kind !== 'text' || declared.has(names[i])) {
      const { common, rareLevels } = tallyLevels(table, position, visits);
      const levels = [...new Set([...common.map(([level]) => level), ...(declared.get(names[i]) ?? [])])].sort();
      categories.push({ name: names[i], levels, reference: commonest(common), hasRareLevels: rareLevels > 0 });
    }
  });
  const readings = describeReadings(table, positions);
  return { names, least, greatest, medians, whole, categories, readings, positions, width: table.names.length };
}
