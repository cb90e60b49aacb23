import { sum } from './arrays.js';
import { DxError } from './errors.js';
import { aList, checkOption, oneOf, type Rule } from './options.js';
import { show } from './text.js';

/** The option of every function of one variable. */
export interface MissingOption {
  /** With `omit`, NaN and null are left out and counted in `omitted`. By default they are refused. */
  missing?: 'refuse' | 'omit';
}

/** The rule for that option. */
export function aMissingRule(): Rule {
  return oneOf('refuse', 'omit');
}

/** Whether a value is NaN, null or undefined. */
export function isAbsent(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

/** A copy of the finite numbers of a sample, and how many values were left out. Anything else is refused. */
export function checkSample(
  owner: string,
  x: ArrayLike<number | null>,
  { missing }: MissingOption,
): { values: Float64Array; omitted: number } {
  checkOption(owner, 'x', x, aList());
  if (x instanceof Float64Array && x.length > 0 && Number.isFinite(sum(x))) return { values: x.slice(), omitted: 0 };
  const values = new Float64Array(x.length);
  let kept = 0;
  for (let i = 0; i < values.length; i++) {
    const value = x[i];
    if (typeof value === 'number' && value - value === 0) values[kept++] = value;
    else if (!isAbsent(value))
      throw new DxError('NOT_FINITE', `${owner}: the value at index ${i} is ${show(value)}. Give finite numbers.`, {
        row: i,
      });
    else if (missing !== 'omit')
      throw new DxError(
        'MISSING_VALUE',
        `${owner}: the value at index ${i} is missing. Set { missing: 'omit' } to leave such values out.`,
        { row: i, option: 'missing' },
      );
  }
  if (kept === 0) throw new DxError('TOO_FEW_ROWS', `${owner} was given no values.`);
  return { values: values.subarray(0, kept), omitted: values.length - kept };
}

/** A function of a number that also takes an array. */
export interface Vectorised {
  (x: number): number;
  (x: ArrayLike<number>): Float64Array;
}

/** Makes a function of arrays take a single number too. */
export function vectorise(name: string, ofArray: (x: Float64Array) => Float64Array): Vectorised {
  return ((x: number | ArrayLike<number>) => {
    if (typeof x === 'number') return ofArray(Float64Array.of(x))[0];
    checkOption(name, 'x', x, { ...aList(), allowed: 'a number or an array' });
    return ofArray(Float64Array.from(x, (value) => value ?? NaN));
  }) as Vectorised;
}
