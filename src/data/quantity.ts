// Measurements that are more than a number: "5.4 mmol/L", "45%", "<0.5" and "120/80".
import { type Notation, numberFromText } from './number-text.js';

/** A number with what was written around it. */
export interface Quantity {
  readonly value: number;
  /** What follows the number, if anything does. */
  readonly unit?: string;
  /** Whether the cell gave only a limit. */
  readonly isLimit: boolean;
}

const QUANTITY =
  /^(?:([<>≤≥])=?\s*)?([+−-]?(?:\d[\d.,'’]*|[.,]\d+)(?:e[+-]?\d+)?)\s*((?:[\p{L}%‰°/×*]|(?<= )10[\^*]).{0,23})?$/iu;
const UNIT =
  /^([%‰]|°[cf]?|[fpnuμmcdk]?(g|mol|l|m|eq|i?u|hz|pa|s|gy|cal)[23]?|mmhg|cmh2o|bpm|lbs?|oz|in|ft|db|min(ute)?s?|sec(ond)?s?|h(ou)?rs?|h|d|days?|w(ee)?ks?|mo|months?|y|y(ea)?rs?)$|^([x×*]?10|[\p{L}]*\/)/u;
const PAIR = /^(\d{1,3}(?:\.\d+)?)\s*(?:[/\\]|over)\s*(\d{1,3}(?:\.\d+)?)\s*(?:mm\s?hg)?$/i;

/** Text with a limit that is written in words or wide characters, as in "less than 0.5", written with its sign. */
export function withLimitSign(text: string): string {
  return text
    .replace(/^(less than|below|under|＜|≦|=<)/i, '<')
    .replace(/^((more|greater) than|above|over|＞|≧|=>)/i, '>');
}

/** Text that is equal for two spellings of one unit. */
export function unitKey(unit: string): string {
  return unit
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s^]/g, '')
    .replace(/μ|mc(?=g)/g, 'u');
}

/** Whether text after a number is a unit in clinical use, as "mg" is and the "b" of stage "3b" is not. */
export function isKnownUnit(unit: string): boolean {
  return UNIT.test(unitKey(unit)) && !/^\/\d/.test(unit);
}

/**
 * The quantity that trimmed text spells, if it spells one. A value below a limit of detection is taken as half the
 * limit (Hornung and Reed 1990), and a value above a limit as the limit.
 */
export function quantityFromText(text: string, notation?: Notation): Quantity | undefined {
  const [, sign, digits, unit] = QUANTITY.exec(withLimitSign(text)) ?? [];
  const number = digits === undefined ? undefined : numberFromText(digits.replace('−', '-'), notation);
  if (number === undefined) return undefined;
  const isBelow = (sign === '<' || sign === '≤') && number > 0;
  return { value: isBelow ? number / 2 : number, unit, isLimit: sign !== undefined };
}

/** The two numbers of text such as "120/80". */
export function pairFromText(text: string): [number, number] | undefined {
  const match = PAIR.exec(text);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}
