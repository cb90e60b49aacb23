// What a column of text that is not plain numbers may be instead.
import { isDateText } from './dates.js';
import { type Notation, numberFromText } from './number-text.js';
import { isKnownUnit, pairFromText, type Quantity, quantityFromText, unitKey } from './quantity.js';

/** A column read as quantities. */
export interface Quantities {
  /** Each cell's value: NaN if it is missing, and undefined if it is no quantity. */
  readonly values: (number | undefined)[];
  /** The commonest unit, if there is any. */
  readonly unit?: string;
  /** The first row that is in another unit, or -1. */
  readonly otherUnitRow: number;
  readonly hasLimits: boolean;
}

const MOST_EXAMINED = 200;
const MOST_STRAYS = 0.1;
// With fewer different numbers, "2a" and "3a" are stages.
const FEWEST_FOR_ANY_UNIT = 8;

/** Whether all but a few strays among the first texts pass a test. */
export function nearlyAll(texts: readonly string[], test: (text: string) => boolean): boolean {
  const examined = texts.slice(0, MOST_EXAMINED);
  let strays = 0;
  return examined.length > 0 && examined.every((text) => test(text) || ++strays <= MOST_STRAYS * examined.length);
}

/** Whether a column's different texts are dates. */
export function areDates(levels: readonly string[]): boolean {
  return nearlyAll(levels, isDateText);
}

/** Whether a column's different texts are blood pressures, and not genotypes ("0/1") or visual acuities ("20/40"). */
export function arePressures(levels: readonly string[]): boolean {
  const pressures = levels.slice(0, MOST_EXAMINED).filter((level) => {
    const [systolic, diastolic] = pairFromText(level) ?? [0, 0];
    // Some countries write centimetres of mercury, as in 12/8.
    return systolic > 1.15 * diastolic && diastolic >= (levels.length < 8 ? 20 : 4);
  });
  return pressures.length > 0.7 * Math.min(levels.length, MOST_EXAMINED);
}

/** Reads cells such as "5.4 mmol/L", "45%" and "<0.5". `levels` are the different texts, and `codes` point into them. */
export function readQuantities(levels: readonly string[], codes: Int32Array, notation?: Notation): Quantities {
  const parsed = levels.map((level): Quantity | undefined => {
    const plain = numberFromText(level, notation);
    return plain === undefined ? quantityFromText(level, notation) : { value: plain, isLimit: false };
  });
  const keys = parsed.map((quantity) => quantity?.unit && unitKey(quantity.unit));
  const counts = new Map<string, number>();
  for (const key of keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  const isUnit = (key: string): boolean =>
    isKnownUnit(key) || (counts.get(key) as number) >= Math.max(FEWEST_FOR_ANY_UNIT, 0.8 * levels.length);
  const units = new Set(
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .map(([key]) => key)
      .filter(isUnit),
  );
  const [commonest] = units;
  const values = parsed.map((quantity, level) =>
    keys[level] && !units.has(keys[level]) ? undefined : quantity?.value,
  );
  // Among percentages, a bare 0.58 may be 58%.
  const mayBeShare = commonest === '%' && values.every((value, level) => !keys[level] || (value as number) > 1);
  const isOther = keys.map((key, level) =>
    key
      ? key !== commonest && units.has(key)
      : mayBeShare && (values[level] as number) % 1 > 0 && (values[level] as number) < 1,
  );
  return {
    values: Array.from(codes, (code) => (code < 0 ? NaN : values[code])),
    unit: commonest && parsed[keys.indexOf(commonest)]?.unit,
    otherUnitRow: codes.findIndex((code) => isOther[code]),
    hasLimits: parsed.some((quantity) => quantity?.isLimit),
  };
}
