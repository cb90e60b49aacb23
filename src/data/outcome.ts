import { DxError } from '../core/errors.js';
import type { Label, Target } from '../core/target.js';
import { loosely, show, showList } from '../core/text.js';
import { isMissingText, truthFromText } from './number-text.js';

/** How to read an outcome's values as classes. */
export interface OutcomeOptions {
  /** The class to detect. Required for two classes, unless they are 0 and 1, or booleans. */
  positive?: Label;
  /** Accept more than two classes, and tell the positive one from all the others. */
  againstRest?: boolean;
  /** Model three or more classes: `all` that occur, or a list of them. */
  classes?: 'all' | readonly Label[];
  /** The list of `classes` runs from the lowest grade to the highest. */
  ordered?: boolean;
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
      { option: 'positive' },
    );
  }
  return findClass(classes, positive ?? 1);
}

function findClass(found: readonly Label[], label: Label): Label {
  const wanted = spelling(typeof label === 'string' ? label.trim() : label);
  const match = found.find((each) => spelling(each) === wanted);
  if (match !== undefined) return match;
  throw new DxError('BAD_OUTCOME', `No row has the outcome ${show(label)}. The outcomes are ${showList(found)}.`);
}

function listClasses(found: readonly Label[], { classes, ordered, positive, againstRest }: OutcomeOptions): Label[] {
  if (ordered && typeof classes !== 'object') {
    const remedy = `List them from lowest to highest in "classes"; the outcomes are ${showList(found)}.`;
    throw new DxError('BAD_OPTION', `dataset: "ordered" needs the order of the classes. ${remedy}`, {
      option: 'classes',
    });
  }
  if (againstRest || (positive !== undefined && found.length > 2)) {
    const option = againstRest ? 'againstRest' : 'positive';
    throw new DxError('BAD_OPTION', `dataset takes "classes" or "${option}", not both.`, { option });
  }
  if (typeof classes !== 'object') return [...found].sort((a, b) => (a < b ? -1 : 1));
  const listed = classes.map((label) => findClass(found, label));
  const unlisted = found.filter((label) => !listed.includes(label));
  if (unlisted.length === 0 && listed.length === found.length) return listed;
  const fault = unlisted.length > 0 ? `lacks ${showList(unlisted)}` : 'names a class twice';
  const remedy = 'List every outcome once, or leave rows out with table.filter.';
  throw new DxError('BAD_OUTCOME', `"classes" ${fault}. ${remedy}`, { option: 'classes' });
}

/** Codes outcomes as indices of their classes, with NaN for none. It refuses classes that are not clear. */
export function codeOutcome(values: ArrayLike<unknown>, options: OutcomeOptions): Target {
  const outcomes = Array.from(values, tidy);
  const found = [...new Set(outcomes)].filter((label) => label !== undefined);
  refuseNearTwins(found);
  if (found.length < 2) {
    const fault = found.length === 0 ? 'No row has an outcome' : `Every outcome is ${show(found[0])}`;
    throw new DxError('BAD_OUTCOME', `${fault}. A diagnostic model needs rows of two classes.`);
  }
  const code = (indexOf: (label: Label) => number): Float64Array =>
    Float64Array.from(outcomes, (label) => (label === undefined ? NaN : indexOf(label)));
  const listed = options.classes || options.ordered ? listClasses(found, options) : undefined;
  if (listed && listed.length > 2)
    return { classes: listed, ordered: options.ordered ?? false, outcome: code((label) => listed.indexOf(label)) };
  if (found.length > 2 && !options.againstRest) {
    throw new DxError(
      'BAD_OUTCOME',
      `The outcome has ${found.length} classes: ${showList(found)}. Set "classes: 'all'" to model them all, keep two ` +
        'with table.filter, or set "againstRest: true" to tell the positive class from all the others.',
      { option: 'classes' },
    );
  }
  const positive = findPositive(found, options.positive ?? (options.ordered ? listed?.[1] : undefined));
  const negative = found.length > 2 ? `not ${positive}` : found[1 - found.indexOf(positive)];
  return { classes: [negative, positive], ordered: false, outcome: code((label) => Number(label === positive)) };
}
