// Parsed JSON can take fifty times the memory of its text, so the text is measured first.

const MOST_CHARACTERS = 5e8;
const MOST_DEPTH = 200;

// Real files keep their numbers in base64, so a long one has many characters for each value.
const FREE_VALUES = 1e6;
const CHARACTERS_PER_VALUE = 12;
// The memory of a list or an object, and of a key, counted in values.
const CONTAINER_COST = 5;
const KEY_COST = 4;

const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
const BACKSLASH = 92;
// Setting this bit turns square brackets into braces.
const BRACE_BIT = 32;
const OPENING = 123;
const CLOSING = 125;

/** Why JSON text is too large to open, or undefined if it is not. It allocates nothing. */
export function excessOf(text: string): string | undefined {
  if (text.length > MOST_CHARACTERS) return `it has more than ${MOST_CHARACTERS} characters`;
  let budget = FREE_VALUES + text.length / CHARACTERS_PER_VALUE;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COMMA) budget--;
    else if (code === COLON) budget -= KEY_COST;
    else if ((code | BRACE_BIT) === CLOSING) depth--;
    else if ((code | BRACE_BIT) === OPENING) {
      budget -= CONTAINER_COST;
      if (++depth > MOST_DEPTH) return `it is nested more than ${MOST_DEPTH} deep`;
    }
    if (budget < 0) return 'it has too many separate values for its length';
  }
  return undefined;
}
