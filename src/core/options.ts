import { DxError } from './errors.js';
import { show } from './text.js';

/** What one option may be. */
export interface Rule {
  /** Completes the sentence "it must be …". */
  readonly allowed: string;
  readonly test: (value: unknown) => boolean;
}

/** A rule for each option. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

/** Refuses a value that breaks its rule, in the one format for option errors. */
export function checkOption(owner: string, name: string, value: unknown, rule: Rule): void {
  if (!rule.test(value)) {
    throw new DxError('BAD_OPTION', `${owner}: "${name}" must be ${rule.allowed}, but was ${show(value)}.`, {
      option: name,
    });
  }
}

/** Refuses unknown names and bad values. Returns a frozen copy without the options that are undefined. */
export function checkOptions<Options extends object>(owner: string, given: Options, rules: Rules<Options>): Options {
  checkOption(owner, 'options', given, aRecord());
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ') || 'none';
      throw new DxError('BAD_OPTION', `${owner} has no option ${show(name)}. Its options are: ${known}.`, {
        option: name,
      });
    }
    checkOption(owner, name, value, rules[name as keyof Options]);
  }
  const copies = entries.map(([name, value]) => [name, Array.isArray(value) ? Object.freeze([...value]) : value]);
  return Object.freeze(Object.fromEntries(copies));
}

/** One of a few fixed values. */
export function oneOf(...choices: readonly unknown[]): Rule {
  const allowed = choices.map(show).join(', ');
  return { allowed: choices.length > 1 ? `one of ${allowed}` : allowed, test: (value) => choices.includes(value) };
}

/** A whole number within inclusive limits. */
export function wholeNumber(least: number, most = Infinity): Rule {
  return {
    allowed: most === Infinity ? `a whole number of at least ${least}` : `a whole number from ${least} to ${most}`,
    test: (value) => Number.isSafeInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

/** A finite number that passes a test. */
export function numberThat(allowed: string, test: (value: number) => boolean = () => true): Rule {
  return { allowed, test: (value) => Number.isFinite(value) && test(value as number) };
}

/** A number above 0. */
export function positiveNumber(): Rule {
  return numberThat('a number above 0', (value) => value > 0);
}

/** A number of 0 or more. */
export function nonNegativeNumber(): Rule {
  return numberThat('a number of 0 or more', (value) => value >= 0);
}

/** A number strictly between 0 and 1. */
export function aShare(): Rule {
  return numberThat('a number above 0 and below 1', (value) => value > 0 && value < 1);
}

/** A number above 0 and at most 1. */
export function aFraction(): Rule {
  return numberThat('a number above 0 and at most 1', (value) => value > 0 && value <= 1);
}

/** The two ends of a range, each of which keeps a test. */
export function aRange(isEnd: (end: unknown) => boolean): Rule {
  return {
    allowed: 'two numbers, the lower first',
    test: (value) => Array.isArray(value) && value.length === 2 && value.every(isEnd) && value[0] < value[1],
  };
}

/** True or false. */
export function aBoolean(): Rule {
  return { allowed: 'true or false', test: (value) => typeof value === 'boolean' };
}

/** Any string. */
export function aString(): Rule {
  return { allowed: 'a string', test: (value) => typeof value === 'string' };
}

/** Any function. */
export function aFunction(): Rule {
  return { allowed: 'a function', test: (value) => typeof value === 'function' };
}

/** A seed. */
export function aSeed(): Rule {
  return either(numberThat('a number'), aString());
}

/** An abort signal. */
export function aSignal(): Rule {
  return { allowed: 'an AbortSignal', test: (value) => typeof (value as AbortSignal)?.throwIfAborted === 'function' };
}

/** An object that is not a list. */
export function aRecord(): Rule {
  return { allowed: 'an object', test: (value) => typeof value === 'object' && value !== null && !isList(value) };
}

/** An array or a typed array. */
export function aList(): Rule {
  return { allowed: 'an array', test: isList };
}

/** An array whose items all keep a rule. */
export function listOf(item: Rule, fewest = 0): Rule {
  return {
    allowed: `a list${fewest > 0 ? ` of ${fewest} or more` : ''}, each ${item.allowed}`,
    test: (value) => Array.isArray(value) && value.length >= fewest && Array.from(value).every(item.test),
  };
}

/** A value that keeps any of the rules. */
export function either(...rules: readonly Rule[]): Rule {
  return {
    allowed: rules.map((rule) => rule.allowed).join(', or '),
    test: (value) => rules.some((rule) => rule.test(value)),
  };
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** An object whose every value keeps a rule. */
export function recordOf(item: Rule, allowed: string): Rule {
  return { allowed, test: (value) => aRecord().test(value) && Object.values(value as object).every(item.test) };
}
