import type { Label } from '../core/target.js';

/** The classes of an outcome, and the name of its column if it had one. */
export interface NamedClasses {
  readonly classes: readonly Label[];
  readonly outcomeName?: string;
}

// Labels that say nothing without the name of their column.
const BARE_LABEL = /^([^\p{L}]*|\p{L}|yes|no|true|false|pos|neg|positive|negative|present|absent)$/iu;

/** Each class as a reader needs it named: "malignant", but "abm = 1". */
export function classNames({ classes, outcomeName = 'outcome' }: NamedClasses): string[] {
  const areBare = classes.some((label) => BARE_LABEL.test(String(label)));
  return classes.map((label) => (areBare ? `${outcomeName} = ${label}` : String(label)));
}
