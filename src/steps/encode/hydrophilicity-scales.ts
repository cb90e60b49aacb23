import { extent } from '../../core/arrays.js';
import { aRecord, either, oneOf, type Rule } from '../../core/options.js';
import { AMINO_ACIDS } from '../../data/sequence-signs.js';

// AAindex HOPT810101, KYTJ820101 and PARJ860101, in the order of AMINO_ACIDS.
const SCALES = {
  hoppWoods: [-0.5, 3, 0.2, 3, -1, 0.2, 3, 0, -0.5, -1.8, -1.8, 3, -1.3, -2.5, 0, 0.3, -0.4, -3.4, -2.3, -1.5],
  kyteDoolittle: [
    1.8, -4.5, -3.5, -3.5, 2.5, -3.5, -3.5, -0.4, -3.2, 4.5, 3.8, -3.9, 1.9, 2.8, -1.6, -0.8, -0.7, -0.9, -1.3, 4.2,
  ],
  parker: [2.1, 4.2, 7, 10, 1.4, 6, 7.8, 5.7, 2.1, -8, -9.2, 5.7, -4.2, -9.2, 2.1, 6.5, 5.2, -10, -1.9, -3.7],
};

/** A published scale, or your own number for each of the 20 amino acids. On Kyte-Doolittle's, high is hydrophobic. */
export type HydrophilicityScale = 'hoppWoods' | 'kyteDoolittle' | 'parker' | Readonly<Record<string, number>>;

/** The rule for a `scale` option. */
export function aScale(): Rule {
  const test = (value: unknown): boolean => {
    if (!aRecord().test(value) || Object.keys(value as object).length !== AMINO_ACIDS.length) return false;
    const values = Array.from(AMINO_ACIDS, (letter) => (value as Record<string, unknown>)[letter]);
    return values.every(Number.isFinite) && new Set(values).size > 1;
  };
  const allowed = `an object with a number for each of the letters ${AMINO_ACIDS}, not all equal`;
  return either(oneOf(...Object.keys(SCALES)), { allowed, test });
}

/** A scale's values from 0 to 1, in the order of AMINO_ACIDS. */
export function normalisedScale(scale: HydrophilicityScale = 'hoppWoods'): Float64Array {
  const values = typeof scale === 'string' ? SCALES[scale] : Array.from(AMINO_ACIDS, (letter) => scale[letter]);
  const [least, greatest] = extent(values);
  return Float64Array.from(values, (value) => (value - least) / (greatest - least));
}
