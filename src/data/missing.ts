// The `missing` option: the user's own codes for a missing value.
import { aRecord, aString, either, isList, listOf, numberThat, type Rule } from '../core/options.js';
import { isMissingText, type Notation, numberFromText } from './number-text.js';

/** Codes for a missing value. Numbers match by value, so -999 matches "-999.0". */
export type MissingCodes = readonly (string | number)[];

/** Codes for every column, or codes by column. A column whose list is empty keeps "NA" and "null" as labels. */
export type MissingOption = MissingCodes | Readonly<Record<string, MissingCodes>>;

/** The rule for the `missing` option. */
export function aMissingOption(): Rule {
  const codes = listOf(either(aString(), numberThat('a number')));
  return {
    allowed: 'a list of codes, such as [-999], or a list for each column, such as { age: [999] }',
    test: (value) => codes.test(value) || (aRecord().test(value) && Object.values(value as object).every(codes.test)),
  };
}

/** The codes that the option gives one column, if any. */
export function missingCodesOf(option: MissingOption | undefined, name: string): MissingCodes | undefined {
  if (option === undefined) return undefined;
  if (isList(option)) return option.length > 0 ? (option as MissingCodes) : undefined;
  return Object.hasOwn(option, name) ? (option as Record<string, MissingCodes>)[name] : undefined;
}

/** The codes as a reading keeps them: numbers wherever they spell one. */
export function tidyCodes(codes: MissingCodes, notation?: Notation): (string | number)[] {
  return Array.from(codes, (code) => {
    if (typeof code === 'number') return code;
    const number = numberFromText(code.trim()) ?? numberFromText(code.trim(), notation);
    return Number.isFinite(number) ? (number as number) : code.trim();
  });
}

/** Whether trimmed text is a usual mark for "missing" that is not among `labels`, or one of some tidy codes. */
export function isMissingCell(
  text: string,
  { missing, labels }: { readonly missing?: MissingCodes; readonly labels?: readonly string[] },
  notation?: Notation,
): boolean {
  if (isMissingText(text) && !labels?.includes(text.toLowerCase())) return true;
  return missing !== undefined && (missing.includes(text) || missing.includes(numberFromText(text, notation) ?? NaN));
}
