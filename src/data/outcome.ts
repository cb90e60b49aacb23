import { DxError } from '../core/errors.js';
import { loosely, show, showList } from '../core/text.js';
import { isMissingText, truthFromText } from './number-text.js';

/** A class, as the user's data spells it. */
export type Label = string | number | boolean;

/** The two classes. */
export interface Labels {
  readonly negative: Label;
  readonly positive: Label;
}

function tidy(value: unknown, row: number): Label | undefined {
  if (typeof value === 'string') return isMissingText(value.trim()) ? undefined : value.trim();
  if (value === null || value === undefined || Number.isNaN(value)) return undefined;
  if (typeof value === 'boolean' || Number.isFinite(value)) return value as Label;
  throw new DxError(
    'BAD_OUTCOME',
    `The outcome at row index ${row} is ${show(value)}. Give text, a number or a boolean.`,
  );
}

/** A class as text. A table stores booleans as 1 and 0, a file spells them TRUE, and a command line gives only text. */
export function spelling(label: Label): string {
  return String(truthFromText(String(label)) ?? label);
}

function refuseNearTwins(classes: readonly Label[]): void {
  const seen = new Map<string, Label>();
  for (const label of classes) {
    const twin = seen.get(loosely(String(label)));
    if (twin !== undefined) {
      throw new DxError(
        'BAD_OUTCOME',
        `The outcome has both ${show(twin)} and ${show(label)}. Spell each class one way.`,
      );
    }
    seen.set(loosely(String(label)), label);
  }
}

function findPositive(classes: readonly Label[], positive: Label | undefined): Label {
  const isBinary = classes.every((label) => spelling(label) === '0' || spelling(label) === '1');
  if (positive === undefined && !isBinary) {
    throw new DxError(
      'BAD_OUTCOME',
      `Say which outcome is the positive one: set "positive" to one of ${showList(classes)}.`,
    );
  }
  const wanted = spelling(typeof positive === 'string' ? positive.trim() : (positive ?? 1));
  const found = classes.find((label) => spelling(label) === wanted);
  if (found !== undefined) return found;
  throw new DxError('BAD_OUTCOME', `No row has the outcome ${show(positive)}. The outcomes are ${showList(classes)}.`);
}

/** Codes outcomes as 1, 0 and NaN for none, refusing anything but two clear classes. */
export function codeOutcome(
  values: ArrayLike<unknown>,
  positive: Label | undefined,
  againstRest: boolean,
): { codes: Float64Array; labels: Labels } {
  const outcomes = Array.from(values, tidy);
  const classes = [...new Set(outcomes)].filter((label) => label !== undefined);
  refuseNearTwins(classes);
  if (classes.length < 2) {
    const found = classes.length === 0 ? 'No row has an outcome' : `Every outcome is ${show(classes[0])}`;
    throw new DxError('BAD_OUTCOME', `${found}. A diagnostic model needs rows of two classes.`);
  }
  if (classes.length > 2 && !againstRest) {
    throw new DxError(
      'BAD_OUTCOME',
      `The outcome has ${classes.length} classes: ${showList(classes)}. Keep two with table.filter, or set ` +
        '"againstRest: true" to tell the positive class from all the others.',
    );
  }
  const chosen = findPositive(classes, positive);
  const negative = classes.length > 2 ? `not ${chosen}` : classes[1 - classes.indexOf(chosen)];
  const codes = Float64Array.from(outcomes, (label) => (label === undefined ? NaN : Number(label === chosen)));
  return { codes, labels: { negative, positive: chosen } };
}
