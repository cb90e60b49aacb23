import { dropMissing } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { checkOptions, oneOf, positiveNumber, type Rules, wholeNumber } from '../../../core/options.js';
import { aMissingRule, checkSample, type MissingOption } from '../../../core/sample.js';
import { tableFromBlocks } from '../../../data/build.js';
import { visitColumns } from '../../../recipe/columns.js';
import type { Scorer } from './column-scores.js';
import { levelScorer } from './level-entropy.js';

/** Which entropy is meant. */
export interface EntropyOptions {
  /**
   * `rounded` (the default): -Σ P log2 P over the shares of the distinct rounded values. `histogram256`: the same over
   * 256 levels from 0 to 1, as MATLAB's `entropy`. `energy`: -Σ x² ln x², as MATLAB's `wentropy`; it may be negative.
   */
  method?: 'rounded' | 'histogram256' | 'energy';
  /** For `rounded`: the decimals to keep. A half rounds up. Default 4. */
  decimals?: number;
  /** For `energy`: what the values are first multiplied by, such as 100 for percentages. Default 1. */
  factor?: number;
}

/** The rules of those options. */
export function entropyRules(): Rules<EntropyOptions> {
  return { method: oneOf('rounded', 'histogram256', 'energy'), decimals: wholeNumber(0, 15), factor: positiveNumber() };
}

/** Refuses a setting that the method would ignore. */
export function refuseIdleSettings(owner: string, { method = 'rounded', decimals, factor }: EntropyOptions): void {
  const refuse = (option: string, needed: string): never => {
    throw new DxError('BAD_OPTION', `${owner}: "${option}" needs the method "${needed}".`, { option });
  };
  if (decimals !== undefined && method !== 'rounded') refuse('decimals', 'rounded');
  if (factor !== undefined && method !== 'energy') refuse('factor', 'energy');
}

function energy(values: Float64Array, factor: number): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const square = (factor * values[i]) ** 2;
    if (square > 0) total -= square * Math.log(square);
  }
  return values.length > 0 ? total : NaN;
}

/** Scores columns by their entropy. */
export function entropyScorer({ method = 'rounded', decimals = 4, factor = 1 }: EntropyOptions): Scorer {
  if (method === 'rounded') return levelScorer(10 ** decimals, -Infinity, Infinity);
  if (method === 'histogram256') return levelScorer(255, 0, 1);
  return (table, positions, out) =>
    visitColumns(table, positions, (values, index) => {
      out[index] = energy(dropMissing(values), factor);
    });
}

/** The entropy of one variable: by default in bits, of its values rounded to four decimals. */
export function entropy(x: ArrayLike<number | null>, options: EntropyOptions & MissingOption = {}): number {
  refuseIdleSettings('entropy', checkOptions('entropy', options, { ...entropyRules(), missing: aMissingRule() }));
  const { values } = checkSample('entropy', x, options);
  const out = new Float64Array(1);
  const table = tableFromBlocks(['x'], values.length, [{ kind: 'numeric', values, height: values.length }]);
  entropyScorer(options)(table, Int32Array.of(0), out);
  return out[0];
}
