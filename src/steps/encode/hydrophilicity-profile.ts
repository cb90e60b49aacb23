import { collectWarnings, DxError, type Warning } from '../../core/errors.js';
import { aString, checkOption, checkOptions, oneOf, wholeNumber } from '../../core/options.js';
import { warnOfNucleotides, withWarnings } from '../../data/sequence-signs.js';
import {
  LENGTH_RULES,
  type LengthRule,
  positionsOf,
  refuseUnaligned,
  valuesByCode,
  writeProfile,
} from './hydrophilicity-encoder-apply.js';
import { aScale, type HydrophilicityScale, normalisedScale } from './hydrophilicity-scales.js';

/** Options of `hydrophilicityProfile`. */
export interface HydrophilicityProfileOptions {
  /** Default `hoppWoods`. Any scale is mapped to run from 0 to 1. */
  scale?: HydrophilicityScale;
  /** The length of the profile. Default: that of the sequence. */
  length?: number;
  /** How the sequence is brought to that length. Default `padEnd`. */
  lengths?: LengthRule;
}

/** Each residue's hydrophilicity, from 0 to 1. Gaps and unknown residues take the scale's mean. */
export function hydrophilicityProfile(
  sequence: string,
  options: HydrophilicityProfileOptions = {},
): Float64Array & { readonly warnings: readonly Warning[] } {
  const owner = 'hydrophilicityProfile';
  checkOption(owner, 'sequence', sequence, aString());
  const {
    scale,
    length,
    lengths = 'padEnd',
  } = checkOptions(owner, options, { scale: aScale(), length: wholeNumber(1), lengths: oneOf(...LENGTH_RULES) });
  const place = { words: `${owner}: the sequence` };
  const positions = positionsOf(sequence, place, lengths);
  if (positions === '') throw new DxError('BAD_SEQUENCE', `${place.words} is empty. Give at least one residue.`);
  const profile = new Float64Array(length ?? positions.length);
  refuseUnaligned(positions, place, lengths, profile.length);
  writeProfile(positions, valuesByCode(normalisedScale(scale)), lengths, profile);
  const { warnings, warn } = collectWarnings();
  warnOfNucleotides([positions], place, warn);
  return withWarnings(profile, warnings);
}
