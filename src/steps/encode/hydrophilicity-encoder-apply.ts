import * as v from 'valibot';
import { extent, mean } from '../../core/arrays.js';
import { DxError, type Warn } from '../../core/errors.js';
import { show } from '../../core/text.js';
import {
  AMINO_ACIDS,
  readSequence,
  type SequencePlace,
  warnOfNucleotides,
  withoutStop,
} from '../../data/sequence-signs.js';
import type { Table } from '../../data/table.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { dropPresent, sourcesOf } from '../../recipe/columns.js';
import { finiteNumber, finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** The ways to bring sequences to one length. */
export const LENGTH_RULES = ['padEnd', 'padMiddle', 'resample', 'aligned'] as const;

/** Zeros at the end; zeros in the middle, so that both ends line up; interpolation; or nothing, for aligned input. */
export type LengthRule = (typeof LENGTH_RULES)[number];

/** What `hydrophilicityEncoder` learnt. */
export interface HydrophilicityEncoderState {
  /** The encoded columns, and how many positions each becomes. */
  readonly columns: readonly string[];
  readonly widths: readonly number[];
  /** The length of each one's shortest training sequence, rounded down. Without it, no length is warned of. */
  readonly shortest?: readonly number[];
  /** The scale from 0 to 1, for the letters ARNDCQEGHILKMFPSTWYV. */
  readonly values: Float64Array;
  readonly lengths: LengthRule;
  readonly dropOthers: boolean;
}

// A length this many times beyond those of training is seldom the same region.
const LENGTH_MARGIN = 1.25;

/** A value for each character code: the scale's for an amino acid, and its mean for a gap or an unknown residue. */
export function valuesByCode(values: Float64Array): Float64Array {
  const byCode = new Float64Array(128).fill(mean(values));
  for (let i = 0; i < AMINO_ACIDS.length; i++) byCode[AMINO_ACIDS.charCodeAt(i)] = values[i];
  return byCode;
}

/** The signs of a sequence that take a position. In an alignment a last stop holds a column like any other. */
export function positionsOf(text: string, place: SequencePlace, rule: LengthRule): string {
  const sequence = readSequence(text, place);
  return rule === 'aligned' ? sequence : withoutStop(sequence);
}

/** Refuses a sequence that is said to be aligned and has another length than the alignment. */
export function refuseUnaligned(
  { length }: string,
  { words, ...place }: SequencePlace,
  rule: LengthRule,
  width: number,
): void {
  if (rule !== 'aligned' || length === width || length === 0) return;
  const remedy = 'Align all the sequences together, or choose another rule for "lengths".';
  throw new DxError('BAD_SEQUENCE', `${words} has ${length} positions, but the alignment has ${width}. ${remedy}`, {
    ...place,
    option: 'lengths',
  });
}

/** Writes a sequence's profile over all of `out`. */
export function writeProfile(sequence: string, byCode: Float64Array, rule: LengthRule, out: Float64Array): void {
  const length = sequence.length;
  const width = out.length;
  const valueAt = (position: number): number => byCode[sequence.charCodeAt(position)];
  if (rule === 'resample') {
    for (let i = 0; i < width; i++) {
      const at = (i * (length - 1)) / Math.max(1, width - 1);
      const before = valueAt(Math.floor(at));
      out[i] = before + (at % 1) * (valueAt(Math.ceil(at)) - before);
    }
    return;
  }
  const kept = Math.min(length, width);
  const front = rule === 'padMiddle' ? Math.ceil(kept / 2) : kept;
  out.fill(0);
  for (let i = 0; i < front; i++) out[i] = valueAt(i);
  for (let i = 1; i <= kept - front; i++) out[width - i] = valueAt(length - i);
}

/** A column's sequences, a missing one empty, and the width of their profiles: by default the longest length. */
export function readColumn(
  table: Table,
  name: string,
  rule: LengthRule,
  warn: Warn,
  given?: number,
): { sequences: string[]; width: number } {
  const words = `Column ${show(name)}`;
  const places = Array.from(table.sourceRows(), (row) => ({
    words: `${words} at row index ${row}`,
    column: name,
    row,
  }));
  const sequences = table.strings(name).map((text, row) => positionsOf(text ?? '', places[row], rule));
  const width = given ?? extent(sequences.map(({ length }) => length))[1];
  for (let row = 0; row < sequences.length; row++) refuseUnaligned(sequences[row], places[row], rule, width);
  warnOfNucleotides(sequences, { words, column: name }, warn);
  return { sequences, width };
}

/** The names of the columns that each encoded column becomes. */
export function positionNames({ columns, widths }: HydrophilicityEncoderState): string[][] {
  return columns.map((name, i) => Array.from({ length: widths[i] }, (_, position) => `${name}[${position + 1}]`));
}

function encodeColumn(state: HydrophilicityEncoderState, index: number, table: Table, warn: Warn): Float64Array {
  const name = state.columns[index];
  const width = state.widths[index];
  const height = table.rowCount;
  const { sequences } = readColumn(table, name, state.lengths, warn, width);
  const byCode = valuesByCode(state.values);
  const values = new Float64Array(height * width);
  const profile = new Float64Array(width);
  sequences.forEach((sequence, row) => {
    if (sequence === '') profile.fill(NaN);
    else writeProfile(sequence, byCode, state.lengths, profile);
    for (let position = 0; position < width; position++) values[position * height + row] = profile[position];
  });
  const least = state.shortest?.[index] ?? NaN;
  const rowsWhere = (test: (length: number) => boolean): number[] =>
    sequences.flatMap(({ length }, row) => (test(length) ? [row] : []));
  const cut = rowsWhere((length) => state.lengths !== 'resample' && length > width);
  const unusual = rowsWhere(
    (length) =>
      least > 0 &&
      length > 0 &&
      (length < least / LENGTH_MARGIN || (state.lengths === 'resample' && length > width * LENGTH_MARGIN)),
  );
  if (cut.length > 0) {
    const message = `Column ${show(name)} has a sequence longer than any in training. It was cut to fit.`;
    warn('SEQUENCE_CUT', message, { column: name, rows: cut });
  }
  if (unusual.length > 0) {
    const message = `Column ${show(name)} has a sequence of unusual length. Check that it is the same region.`;
    warn('OUTSIDE_RANGE', message, { column: name, rows: unusual });
  }
  return values;
}

/** Turns each sequence column into a numeric column for each position. */
export const hydrophilicityEncoderApplier: TransformApplier<'hydrophilicityEncoder', HydrophilicityEncoderState> = {
  kind: 'hydrophilicityEncoder',
  schema: () =>
    stateSchema<HydrophilicityEncoderState>(
      {
        columns: names(),
        widths: v.array(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e6))),
        shortest: v.optional(v.array(finiteNumber())),
        values: finiteNumbers(),
        lengths: v.picklist(LENGTH_RULES),
        dropOthers: v.boolean(),
      },
      ({ columns, widths, values }) => widths.length === columns.length && values.length === AMINO_ACIDS.length,
    ),
  needs: (state, wanted) => sourcesOf(state.columns, positionNames(state), wanted),
  apply: (state, table, { warn }) =>
    positionNames(state).reduce(
      (result, names, index) => {
        const sharedScale = state.columns[index];
        if (!table.has(sharedScale)) return result;
        const values = encodeColumn(state, index, table, warn);
        return result.withBlock(names, { kind: 'numeric', values, height: table.rowCount, sharedScale });
      },
      state.dropOthers ? table.pick([]) : dropPresent(table, state.columns),
    ),
};
