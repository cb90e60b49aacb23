import * as v from 'valibot';
import { showList } from '../../core/text.js';
import { allFamilies, hasValidParams, type Law } from '../../distributions/families.js';
import { logTail } from '../../distributions/tails.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { rewriteColumns, sameNames } from '../../recipe/columns.js';
import { finiteNumber, names, stateSchema } from '../../recipe/state-schema.js';

/** How one column is encoded: x becomes -target x ln F(x), where F is the distribution function of `family`. */
export type CrossEntropyCode = Law & {
  readonly column: string;
  /** The highest mode of the column's density estimate. */
  readonly mode: number;
  /** F at the mode, or at the knee if that is higher. */
  readonly target: number;
  /** ln F falls to -Infinity at the end of the support, so below this value it is continued by a logarithm. */
  readonly knee: number;
  /** F over its slope at the knee, so that the continuation joins smoothly. */
  readonly kneeWidth: number;
};

/** What `crossEntropyEncoder` learnt. */
export interface CrossEntropyEncoderState {
  readonly codes: readonly CrossEntropyCode[];
  /** The columns left as they are, because the training rows have fewer than two different values. */
  readonly constant: readonly string[];
  /** The columns whose Pareto law starts at a least value that fewer than five patients share. */
  readonly exactLeast?: readonly string[];
}

function encode(code: CrossEntropyCode, values: Float64Array): void {
  const { target, knee, kneeWidth } = code;
  for (let row = 0; row < values.length; row++) {
    const beyond = values[row] < knee ? Math.log1p(Math.min(Number.MAX_VALUE, (knee - values[row]) / kneeWidth)) : 0;
    values[row] = target * (beyond - logTail(code, Math.max(knee, values[row])));
  }
}

/** Replaces each value by its code. A missing value stays missing. */
export const crossEntropyEncoderApplier: TransformApplier<'crossEntropyEncoder', CrossEntropyEncoderState> = {
  kind: 'crossEntropyEncoder',
  schema: () =>
    stateSchema<CrossEntropyEncoderState>(
      {
        codes: v.array(
          v.looseObject({
            column: v.string(),
            family: v.picklist(allFamilies()),
            params: v.record(v.string(), finiteNumber()),
            target: v.pipe(finiteNumber(), v.gtValue(0)),
            knee: finiteNumber(),
            kneeWidth: v.pipe(finiteNumber(), v.gtValue(0)),
          }),
        ),
        exactLeast: v.optional(names()),
      },
      ({ codes }) => codes.every(hasValidParams),
    ),
  needs: sameNames,
  discloses: ({ exactLeast = [] }) =>
    exactLeast.length > 0
      ? `a patient's exact least value of ${showList(exactLeast)}. Leave "pareto" out of its "families"`
      : undefined,
  apply: ({ codes }, table) =>
    rewriteColumns(
      table,
      codes.map(({ column }) => column),
      (values, index) => encode(codes[index], values),
    ),
};
