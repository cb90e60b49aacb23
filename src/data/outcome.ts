import { DxError } from '../core/errors.js';
import type { Label, Target } from '../core/target.js';
import { loosely, plural, show, showList } from '../core/text.js';
import { isMissingText, truthFromText } from './number-text.js';

/** How to read an outcome's values as classes. */
export interface OutcomeOptions {
  /** The class to detect. Required for two classes, unless they are 0 and 1, or booleans. */
  positive?: Label;
  /** The classes that count as negative. Rows of any other class but the positive one are left out. */
  negative?: Label | readonly Label[];
  /** Accept more than two classes, and tell the positive one from all the others. */
  againstRest?: boolean;
  /** Model three or more classes: `all` that occur, or a list of them. Data for validation may lack some of a list. */
  classes?: 'all' | readonly Label[];
  /** The list of `classes` runs from the lowest grade to the highest. */
  ordered?: boolean;
}

const TO_VALIDATE = 'To validate a model on rows that lack some of its classes, list them all in "classes".';

const NO_DIAGNOSIS =
  /^(unk(nown)?|missing|uncertain|unclear|undetermined|indeterminate|inconclusive|equivocal|pending|refused|declined|unspecified|tb[cd]|n\/?[dk]|don'?t know|no (data|answer|result)|lost( to follow.?up)?|not (known|done|tested|available|assessed|recorded|reported|applicable|determined|evaluable|stated)|-+|-?9{2,}|-9)$/i;

// An outcome that was not recorded is no evidence of health, and no class of disease.
function meansNoDiagnosis(label: Label): boolean {
  return NO_DIAGNOSIS.test(String(label).replaceAll('_', ' '));
}

function refuseNoDiagnosis(labels: readonly Label[], option: 'negative' | 'classes'): void {
  const doubtful = labels.filter(meansNoDiagnosis);
  if (doubtful.length === 0) return;
  const others = labels.filter((label) => !doubtful.includes(label));
  throw new DxError(
    'BAD_OUTCOME',
    `The outcome ${showList(doubtful)} looks like a missing value. List the outcomes that count, as in ` +
      `${option}: [${showList(others, 20)}]. Rows with any other are then left out.`,
    { option },
  );
}

function tidy(value: unknown, row: number): Label | undefined {
  if (typeof value === 'string') return isMissingText(value.trim()) ? undefined : value.trim();
  if (value === null || value === undefined || Number.isNaN(value)) return undefined;
  if (typeof value === 'boolean' || Number.isFinite(value)) return value as Label;
  throw new DxError(
    'BAD_OUTCOME',
    `The outcome at row index ${row} is ${show(value)}. Give text, a number or a boolean.`,
    { row },
  );
}

/** A class as text. A table stores booleans as 1 and 0, a file spells them TRUE, and a command line gives only text. */
export function spelling(label: Label): string {
  return String(truthFromText(String(label)) ?? label);
}

/** Whether two labels name one class, whatever their case or type. */
export function sameClass(a: Label, b: Label): boolean {
  return loosely(spelling(a)) === loosely(spelling(b));
}

function refuseNearTwins(classes: readonly Label[], outcomes: readonly (Label | undefined)[]): void {
  const seen = new Map<string, Label>();
  for (const label of classes) {
    const twin = seen.get(loosely(String(label)));
    if (twin !== undefined) {
      const count = (spelt: Label): number => outcomes.filter((each) => each === spelt).length;
      const [usual, odd] = count(label) > count(twin) ? [label, twin] : [twin, label];
      const row = outcomes.indexOf(odd);
      const found = `${show(usual)} and ${show(odd)} (in ${plural(count(odd), 'row')}, first at row index ${row})`;
      throw new DxError('BAD_OUTCOME', `The outcome has both ${found}. Spell each class one way.`, { row });
    }
    seen.set(loosely(String(label)), label);
  }
}

function findPositive(classes: readonly Label[], positive: Label | undefined, remedy = ''): Label {
  const isBinary = classes.every((label) => spelling(label) === '0' || spelling(label) === '1');
  if (positive === undefined && !isBinary) {
    throw new DxError(
      'BAD_OUTCOME',
      `Say which outcome is the positive one: set "positive" to one of ${showList(classes)}.${remedy}`,
      { option: 'positive' },
    );
  }
  return findClass(classes, positive ?? 1, 'positive');
}

function findClass(found: readonly Label[], label: Label, option: string): Label {
  const wanted = spelling(typeof label === 'string' ? label.trim() : label);
  const match = found.find((each) => spelling(each) === wanted);
  if (match !== undefined) return match;
  throw new DxError('BAD_OUTCOME', `No row has the outcome ${show(label)}. The outcomes are ${showList(found)}.`, {
    option,
  });
}

function listClasses(
  found: readonly Label[],
  { classes, ordered, positive, negative, againstRest }: OutcomeOptions,
): Label[] {
  if (ordered && typeof classes !== 'object') {
    const remedy = `List them from lowest to highest in "classes"; the outcomes are ${showList(found)}.`;
    throw new DxError('BAD_OPTION', `dataset: "ordered" needs the order of the classes. ${remedy}`, {
      option: 'classes',
    });
  }
  if (
    againstRest ||
    negative !== undefined ||
    (positive !== undefined && (typeof classes === 'object' ? classes : found).length > 2)
  ) {
    const option = againstRest ? 'againstRest' : negative === undefined ? 'positive' : 'negative';
    throw new DxError('BAD_OPTION', `dataset takes "classes" or "${option}", not both.`, { option });
  }
  if (typeof classes !== 'object') {
    refuseNoDiagnosis(found, 'classes');
    return [...found].sort((a, b) => (a < b ? -1 : 1));
  }
  // Patients from elsewhere may lack a class. A misspelt one is still caught, as it leaves the true one unlisted.
  const listed = classes.map((label) => found.find((each) => sameClass(each, label)) ?? label);
  const unlisted = found.filter((label) => !listed.includes(label) && !meansNoDiagnosis(label));
  const isRepeated = listed.some((label, index) => listed.findIndex((each) => sameClass(each, label)) < index);
  if (!found.some((label) => listed.includes(label))) findClass(found, classes[0], 'classes');
  if (unlisted.length === 0 && !isRepeated) return listed;
  const absent = listed.filter((label) => !found.includes(label));
  const instead = absent.length > 0 ? `, and no row has ${showList(absent)}` : '';
  const fault = unlisted.length > 0 ? `lacks ${showList(unlisted)}${instead}` : 'names a class twice';
  const remedy = 'List every outcome once, or leave rows out with table.filter.';
  throw new DxError('BAD_OUTCOME', `"classes" ${fault}. ${remedy}`, { option: 'classes' });
}

function negativeClasses(
  others: readonly Label[],
  { negative, againstRest }: OutcomeOptions,
  positive: Label,
): readonly Label[] {
  if (negative !== undefined) {
    const listed = [negative].flat().map((label) => findClass([...others, positive], label, 'negative'));
    if (!listed.includes(positive)) return listed;
    throw new DxError('BAD_OUTCOME', `${show(positive)} is both positive and negative.`, { option: 'negative' });
  }
  if (againstRest) refuseNoDiagnosis(others, 'negative');
  return others;
}

function codeClasses(values: ArrayLike<unknown>, options: OutcomeOptions): Target {
  const outcomes = Array.from(values, tidy);
  const found = [...new Set(outcomes)].filter((label) => label !== undefined);
  refuseNearTwins(found, outcomes);
  if (found.length < (typeof options.classes === 'object' ? 1 : 2)) {
    const fault = found.length === 0 ? 'No row has an outcome' : `Every outcome is ${show(found[0])}`;
    const remedy = found.length === 0 ? '' : ` ${TO_VALIDATE}`;
    throw new DxError('BAD_OUTCOME', `${fault}. A diagnostic model needs rows of two classes.${remedy}`);
  }
  const code = (indices: readonly (readonly [Label | undefined, number])[]): Float64Array => {
    const indexOf = new Map(indices);
    return new Float64Array(outcomes.length).map((_, row) => indexOf.get(outcomes[row]) ?? NaN);
  };
  const listed = options.classes || options.ordered ? listClasses(found, options) : found;
  if (listed !== found && listed.length > 2)
    return {
      classes: listed,
      ordered: options.ordered ?? false,
      outcome: code(listed.map((label, index) => [label, index])),
    };
  if (listed.length > 2 && !options.againstRest && options.negative === undefined) {
    throw new DxError(
      'BAD_OUTCOME',
      `The outcome has ${found.length} classes: ${showList(found)}. Set "classes: 'all'" to model them all, list those ` +
        'that count as "negative", or set "againstRest: true" to tell the positive class from all the others.',
      { option: 'classes' },
    );
  }
  const stated = options.positive ?? (options.ordered ? listed[1] : undefined);
  const positive = findPositive(listed, stated, options.classes === 'all' ? ` ${TO_VALIDATE}` : '');
  const negatives = negativeClasses(
    listed.filter((label) => label !== positive),
    options,
    positive,
  );
  return {
    classes: [negatives.length > 1 ? `not ${positive}` : negatives[0], positive],
    ordered: false,
    outcome: code([[positive, 1], ...negatives.map((label) => [label, 0] as const)]),
  };
}

/** Codes outcomes as indices of their classes, with NaN for none. It refuses classes that are not clear. */
export function codeOutcome(values: ArrayLike<unknown>, options: OutcomeOptions, column?: string): Target {
  try {
    return codeClasses(values, options);
  } catch (error) {
    throw column === undefined ? error : Object.assign(error as DxError, { column });
  }
}
