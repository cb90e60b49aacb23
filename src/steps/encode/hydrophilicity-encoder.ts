import { safeRange } from '../../core/disclosure.js';
import { DxError } from '../../core/errors.js';
import { aBoolean, oneOf } from '../../core/options.js';
import { show } from '../../core/text.js';
import { refuseRepeatedNames } from '../../data/header.js';
import { holdsSequences } from '../../data/residues.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import {
  type HydrophilicityEncoderState,
  hydrophilicityEncoderApplier,
  LENGTH_RULES,
  type LengthRule,
  positionNames,
  readColumn,
} from './hydrophilicity-encoder-apply.js';
import { aScale, type HydrophilicityScale, normalisedScale } from './hydrophilicity-scales.js';

/** Options of `hydrophilicityEncoder`. */
export interface HydrophilicityEncoderOptions extends ColumnOptions {
  /** Default `hoppWoods`. Any scale is mapped to run from 0 to 1. */
  scale?: HydrophilicityScale;
  /** How sequences are brought to the longest training length. Default `resample`. */
  lengths?: LengthRule;
  /** Drop every column that is not encoded. Default false. */
  dropOthers?: boolean;
}

/**
 * Turns each column of protein sequences into columns `name[1]`, `name[2]`, … of hydrophilicity from 0 to 1.
 * Gaps and unknown residues take the scale's mean. A missing sequence gives missing values, for `impute` to fill.
 */
export const hydrophilicityEncoder: TransformFactory<
  'hydrophilicityEncoder',
  HydrophilicityEncoderOptions,
  HydrophilicityEncoderState
> = /* @__PURE__ */ defineStep({
  applier: hydrophilicityEncoderApplier,
  description: 'hydrophilicity encoding of the sequences',
  checkOptions(options: HydrophilicityEncoderOptions) {
    const checked = checkColumnOptions('hydrophilicityEncoder', options, {
      scale: aScale(),
      lengths: oneOf(...LENGTH_RULES),
      dropOthers: aBoolean(),
    });
    const copied = typeof checked.scale === 'object' && { scale: Object.freeze({ ...checked.scale }) };
    return { ...checked, ...copied };
  },
  usesOutcome: false,
  fit({ table }, options, { warn }) {
    const { lengths = 'resample', dropOthers = false } = options;
    const chosen = chooseColumns(table, options, (kind) => kind !== 'numeric');
    const columns = table.namesAt(options.columns ? chosen : chosen.filter((at) => holdsSequences(table.blockAt(at))));
    const ends = columns.map((name) => {
      const { sequences, width } = readColumn(table, name, lengths, warn);
      if (width > 0) return [safeRange(sequences.map(({ length }) => length || NaN))[0], width];
      throw new DxError('BAD_SEQUENCE', `Column ${show(name)} has no sequence in the training rows. Leave it out.`, {
        column: name,
      });
    });
    const [shortest, widths] = [0, 1].map((end) => ends.map((both) => both[end]));
    const state = { columns, widths, shortest, values: normalisedScale(options.scale), lengths, dropOthers };
    if (columns.length > 0) refuseRepeatedNames(table.names.concat(positionNames(state).flat()));
    return state;
  },
});
