// What a column's name says about it.

const MAY_BE_CODES = /id|code|icd|mrn|patient|subject|participant|no\b|num/i;
const CODES =
  /(^| )(id|mrn|code|icd\w*( \d+)?( cm)?)$|^(id|icd\w*) |^(patient|subject|participant) ?(id|no|num|number)?$/;

/** A column's name in lower case, with its words parted by single spaces. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

/** Whether a name says that the cells are codes, among which "1.1" is not "1.10". A reader keeps such cells as text. */
export function namesCodes(name: string): boolean {
  return MAY_BE_CODES.test(name) && CODES.test(wordsOf(name));
}
