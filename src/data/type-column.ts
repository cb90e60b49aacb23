// The one place where a column of text gets its type. Files and records are read by these rules.
import type { Place } from '../core/errors.js';
import { show } from '../core/text.js';
import { type Block, type LabelBlock, labelBlock, relabel } from './blocks.js';
import { namesCodes, namesDeletedGene } from './column-names.js';
import { isMissingCell, type MissingCodes, tidyCodes } from './missing.js';
import {
  isIdentifier,
  isMissingText,
  type Notation,
  numberFromText,
  resemblesNumber,
  truthFromText,
} from './number-text.js';
import { withLimitSign } from './quantity.js';
import type { Reading } from './reading.js';
import { areDates, arePressures, readQuantities } from './text-forms.js';

/** What a column is declared to be. With `numeric`, any text in it that is no quantity is missing. */
export type ColumnType = 'numeric' | 'categorical' | 'text';

/** How to read a column of text, and how to speak of it. */
export interface TextColumn {
  readonly name: string;
  readonly type?: ColumnType;
  readonly notation?: Notation;
  /** The user's codes for a missing value in this column. */
  readonly missing?: MissingCodes;
  /** The line of the file that a row is on. */
  readonly line?: (row: number) => number;
  /** Where a row is, such as "on line 7 of data.csv". */
  readonly place: (row: number) => string;
}

/** Gives a column's block, or nothing if the rule does not apply. `cells` holds its text, with the gaps taken out. */
type TypeRule = (cells: LabelBlock, column: TextColumn) => Block | undefined;

const USUAL_WORDS = ['na', 'n/a', 'null', 'n.a.'];
const NULL_ALLELE = /^(present|non-?null|wild[ -]?type|wt|intact|functional)$/i;
// A scale of measurement has more different values than a list of doses or age bands.
const FEW_VALUES = 5;
const MOST_GRADES = 12;
// A step of a scale that is no plain number: "3b", "3+", "10-20", "5 or more".
const GRADE = /^\d+ ?([a-e]|\+|(-|–|to) ?\d+|or (more|less))$/i;
// A spreadsheet's ways to show a negative number, "(1.4)" and "1.4-". Brackets may also mark a doubtful value.
const LEDGER_NEGATIVE = /^\(\d[\d.,]*\)$|^\d[\d.,]*-$/;
const BEYOND_LIMIT = /^[<>≤≥]|^(b[dl]?[lq]|blo[dq]|l?lo[dq]|undetect\w+|not detected|below .*|neg(ative)?|trace)$/i;

function numbers({ codes }: LabelBlock, ofLevels: readonly (number | undefined)[]): Block {
  const values = new Float64Array(codes.length);
  for (let row = 0; row < values.length; row++) values[row] = codes[row] < 0 ? NaN : (ofLevels[codes[row]] ?? NaN);
  return { kind: 'numeric', values, height: values.length };
}

function mixed(cells: LabelBlock, column: TextColumn, row: number, holds: string, remedy: string): Block {
  const found = `has ${show(cells.levels[cells.codes[row]])} ${column.place(row)}`;
  const problemAt: Place = { column: column.name, row, line: column.line?.(row), option: 'types' };
  return {
    ...cells,
    kind: 'mixed',
    problem: `Column ${show(column.name)} holds ${holds}, but ${found}. ${remedy}`,
    problemAt,
  };
}

function strayRemedy({ name, notation }: TextColumn, stray: string): string {
  // Making these missing would erase the very lowest or highest values.
  if (BEYOND_LIMIT.test(stray)) return 'If that is a result beyond a limit, write the limit as a number, such as <0.5.';
  if (LEDGER_NEGATIVE.test(stray)) return 'If that is a negative number, write it with a minus sign in front.';
  const mark = notation && /^[\d.,]*[.,]\d+$/.test(stray) ? ` set "decimal" to '.' or ',',` : '';
  return (
    `Correct it,${mark} or read it with { types: { ${show(name)}: 'numeric' } } to make what is no number missing ` +
    "('categorical' if they are labels)."
  );
}

const declaredLabels: TypeRule = (cells, { type }) =>
  type === 'categorical' || type === 'text' ? { ...cells, kind: type, isDeclared: true } : undefined;

const codesWithDots: TypeRule = (cells, { name, type }) =>
  !type && namesCodes(name) && !namesDeletedGene(name) && cells.levels.some((level) => /^\d+\.\d*[1-9]/.test(level))
    ? { ...cells, notes: ['codes by its name, so spelt as written'] }
    : undefined;

const plainNumbers: TypeRule = (cells, column) => {
  const { levels, codes } = cells;
  const values: number[] = [];
  for (const level of levels) {
    const value = numberFromText(level, column.notation);
    if (value === undefined || Number.isNaN(value)) return undefined;
    values.push(value);
  }
  // Leading zeros make codes of whole numbers, and of decimals when they alone tell two cells apart.
  const mayBeCodes =
    values.every(Number.isInteger) ||
    levels.some(
      (level) =>
        level[0] === '0' && levels.length < 1e4 && isIdentifier(level) && levels.includes(level.replace(/^0+/, '')),
    );
  const isPadded = levels.map((level) => mayBeCodes && !column.type && isIdentifier(level));
  const padded = codes.filter((code) => isPadded[code]).length;
  if (padded === 0) return numbers(cells, values);
  // A few padded numbers among many that repeat may as well be a measurement as a code.
  const present = codes.filter((code) => code >= 0).length;
  if (padded >= present / 10 || new Set(values).size === present) return cells;
  const row = codes.findIndex((code) => isPadded[code]);
  return mixed(cells, column, row, 'numbers', strayRemedy(column, ''));
};

const truths: TypeRule = (cells) =>
  cells.levels.every((level) => truthFromText(level) !== undefined)
    ? numbers(cells, cells.levels.map(truthFromText))
    : undefined;

const dates: TypeRule = (cells, { type }) =>
  !type && areDates(cells.levels) ? { ...cells, kind: 'text', notes: ['dates'] } : undefined;

const pressures: TypeRule = (cells, { type }) =>
  arePressures(cells.levels)
    ? { ...cells, kind: 'text', isDeclared: type && true, notes: ['pairs such as 120/80'] }
    : undefined;

const quantities: TypeRule = (cells, column) => {
  const { levels, codes } = cells;
  const isDeclared = column.type === 'numeric';
  if (!isDeclared && !levels.some((level) => /^[<>≤≥=\s+−.,(-]*(\d|inf)/i.test(level))) return undefined;
  const { values, unit, otherUnitRow, hasLimits } = readQuantities(levels, codes, column.notation);
  const found = values.filter(Number.isFinite);
  const words = Array.from(
    codes.filter((_, row) => values[row] === undefined),
    (code) => levels[code],
  );
  const distinct = new Set(found).size;
  const areBands = levels.every((level) => /^[<>≤≥]|\d\s*(-|–|to)\s*\d|\+$/.test(withLimitSign(level)));
  // A slip of the hand, unlike a grade, is seldom made twice.
  const areGrades =
    levels.length <= MOST_GRADES && words.length > new Set(words).size && words.every((word) => GRADE.test(word));
  const isFewLabels = distinct <= FEW_VALUES && (otherUnitRow >= 0 || (unit !== undefined && words.length > 0));
  if (!isDeclared && (areBands || areGrades || isFewLabels)) return undefined;
  if (otherUnitRow >= 0) {
    const remedy = `Convert it to ${unit}, or read it with { types: { ${show(column.name)}: 'categorical' } } if they are labels.`;
    return mixed(cells, column, otherUnitRow, `numbers in ${unit}`, remedy);
  }
  if (words.length === 0 || isDeclared) {
    const notes = hasLimits ? ['"<x" read as half of x, and ">x" as x'] : undefined;
    const block = Float64Array.from(values, (value) => value ?? NaN);
    return { kind: 'numeric', values: block, height: block.length, reading: unit ? { unit } : undefined, notes };
  }
  // Numbers with strays among them, rather than labels of which some are digits.
  const areNegatives = levels.length > MOST_GRADES && words.every((word) => LEDGER_NEGATIVE.test(word));
  const hasStrays =
    areNegatives || words.every(resemblesNumber) || found.length >= words.length || distinct > 2 * new Set(words).size;
  const isPadded = levels.map(isIdentifier);
  if (!hasStrays || codes.filter((code) => isPadded[code]).length > found.length / 2) return undefined;
  return mixed(cells, column, values.indexOf(undefined), 'numbers', strayRemedy(column, words[0]));
};

// The first that applies decides. A column that none claims is categories, or text if it hardly repeats.
const TYPE_RULES = [declaredLabels, codesWithDots, plainNumbers, truths, dates, pressures, quantities];

// The usual words for "missing" that are labels in this column: all if the user says so, or a deleted gene's "null".
function wordsKept(
  present: string[],
  levels: readonly string[],
  { name, type, missing, notation }: TextColumn,
): string[] {
  if (present.length === 0 || type === 'numeric') return [];
  const others = levels.filter((level) => !isMissingText(level));
  if (!type && others.length > 0 && others.every((level) => numberFromText(level, notation) !== undefined)) return [];
  if (missing && (missing.length === 0 || missing.includes(''))) return present;
  const isGenotype = namesDeletedGene(name) || others.some((level) => NULL_ALLELE.test(level));
  // Beside "absent", a "null" is a database's gap.
  const hasOpposite = others.some((level) => /^(absent|deleted|mutant|mutated)$/i.test(level));
  return isGenotype && !hasOpposite ? present.filter((word) => word === 'null') : [];
}

/** Stores text as the numbers, labels or mixture that it is. */
export function blockFromTexts(texts: readonly (string | null)[], column: TextColumn): Block {
  // Each different text is judged once, however many rows have it.
  const raw = labelBlock(texts);
  const written = relabel(
    raw,
    raw.levels.map((level) => level.trim()),
  );
  const missing = column.missing && tidyCodes(column.missing, column.notation);
  const found = written.levels.filter(isMissingText).map((mark) => mark.toLowerCase());
  const words = USUAL_WORDS.filter((word) => found.includes(word));
  const labels = wordsKept(words, written.levels, column);
  const marks = words.filter((word) => !labels.includes(word));
  const reading: Reading = { ...(missing && { missing }), ...(labels.length > 0 && { labels }) };
  const kept = written.levels.map((level) => (isMissingCell(level, reading, column.notation) ? null : level));
  const cells = { ...relabel(written, kept), ...(marks.length > 0 && { marks }) };
  const block = TYPE_RULES.reduce<Block | undefined>((found, rule) => found ?? rule(cells, column), undefined) ?? cells;
  return missing || labels.length > 0 ? { ...block, reading: { ...block.reading, ...reading } } : block;
}
