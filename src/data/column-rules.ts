// What a column means to a model, as a short table of rules. None of them reads the outcome.
import { range } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { show } from '../core/text.js';
import { type Block, type LabelBlock, labelBlock, type NumberBlock, relabel } from './blocks.js';
import { type DateOrder, dayFromText } from './dates.js';
import { areCompactDates, identifyingLabels, identifyingNumbers } from './identifiers.js';
import { findMissingCodes } from './missing-codes.js';
import { pairFromText } from './quantity.js';
import type { Reading } from './reading.js';
import { holdsSequences } from './residues.js';
import { caseMatters, levelKey } from './spellings.js';
import type { Table } from './table.js';
import { areDates, arePressures } from './text-forms.js';

/** What a rule makes of a column: why it is left out, or the columns that take its place and what was done. */
export type Verdict =
  | { readonly leftOut: string }
  | { readonly columns: readonly (readonly [name: string, block: Block])[]; readonly done: string };

/** One column, on the rows that its table shows. */
interface Column<Cells extends Block> {
  readonly name: string;
  readonly block: Cells;
  /** The user asked for it by name, so it is never left out. */
  readonly isChosen: boolean;
  /** Among thousands of genes, some look like anything by chance, so only names count. */
  readonly isNarrow: boolean;
}

type Rule<Cells extends Block> = (column: Column<Cells>) => Verdict | undefined;

// Clinical columns stand before or after the assays, and a table may have 500,000 of those.
const COLUMNS_AT_EACH_END = 200;

function numberBlock(values: Float64Array, reading: Reading): NumberBlock {
  return { kind: 'numeric', values, height: values.length, reading };
}

function fromLevels({ codes }: LabelBlock, values: readonly number[]): Float64Array {
  return Float64Array.from(codes, (code) => (code < 0 ? NaN : values[code]));
}

function refuseStray({ name, block }: Column<LabelBlock>, level: number, holds: string): never {
  const row = block.codes.indexOf(level);
  const stray = show(block.levels[level]);
  throw new DxError(
    'MIXED_COLUMN',
    `Column ${show(name)} holds ${holds}, but has ${stray} at row index ${row}. Correct it, read it with ` +
      `{ missing: { ${show(name)}: [${stray}] } }, or add the column to "exclude".`,
    { column: name, row, option: 'missing' },
  );
}

const identifyingNumber: Rule<NumberBlock> = ({ name, block, isChosen, isNarrow }) => {
  const leftOut = isChosen || block.reading?.unit ? undefined : identifyingNumbers(name, block.values, isNarrow);
  return leftOut ? { leftOut } : undefined;
};

const compactDates: Rule<NumberBlock> = ({ name, block: { values, reading }, isChosen }) => {
  if (!isChosen || !values.some((value) => value > 1.9e7) || reading?.date) return undefined;
  if (!areCompactDates(values.filter((value) => !Number.isNaN(value)))) return undefined;
  const days = values.map((value) => dayFromText(String(value), 'dayFirst') ?? NaN);
  return { columns: [[name, numberBlock(days, { ...reading, date: 'dayFirst' })]], done: 'dates as days since 1970' };
};

const missingCodes: Rule<NumberBlock> = ({ name, block, isNarrow }) => {
  const given = block.reading?.missing;
  const codes = given?.length === 0 || block.sharedScale ? [] : findMissingCodes(name, block.values, isNarrow);
  if (codes.length === 0) return undefined;
  const values = block.values.map((value) => (codes.includes(value) ? NaN : value));
  const reading = { ...block.reading, missing: [...(given ?? []), ...codes] };
  const notes = [...(block.notes ?? []), `${codes.length > 1 ? 'they lie' : 'it lies'} far outside the other values`];
  return { columns: [[name, { ...block, values, reading, notes }]], done: `${codes.join(' and ')} as missing` };
};

const dates: Rule<LabelBlock> = (column) => {
  const { name, block, isChosen } = column;
  if ((block.isDeclared && block.kind === 'categorical') || !areDates(block.levels)) return undefined;
  if (!isChosen) return { leftOut: 'dates' };
  const read = (order: DateOrder): number[] => block.levels.map((level) => dayFromText(level, order) ?? NaN);
  const dayFirst = read('dayFirst');
  const monthFirst = read('monthFirst');
  const order = dayFirst.includes(NaN) ? 'monthFirst' : 'dayFirst';
  const days = order === 'dayFirst' ? dayFirst : monthFirst;
  if (days.includes(NaN)) refuseStray(column, dayFirst.findIndex(Number.isNaN), 'dates');
  if (!monthFirst.includes(NaN) && days.some((day, level) => day !== monthFirst[level])) {
    const message = `Column ${show(name)} holds dates that may have the day or the month first. Write them as 2021-06-21, or take it out of "features".`;
    throw new DxError('MIXED_COLUMN', message, { column: name, option: 'features' });
  }
  const numbers = numberBlock(fromLevels(block, days), { ...block.reading, date: order });
  return { columns: [[name, numbers]], done: 'dates as days since 1970' };
};

const pressures: Rule<LabelBlock> = (column) => {
  const { name, block } = column;
  if ((block.isDeclared && block.kind === 'categorical') || !arePressures(block.levels)) return undefined;
  const pairs = block.levels.map(pairFromText);
  if (pairs.includes(undefined)) refuseStray(column, pairs.indexOf(undefined), 'pairs such as 120/80');
  const columns = ['systolic', 'diastolic'].map((part, index) => {
    const values = fromLevels(
      block,
      pairs.map((pair) => pair?.[index] ?? NaN),
    );
    const whole = numberBlock(values, { ...block.reading, part: { of: name, index } });
    const blanked = missingCodes({ ...column, name: `${name}_${part}`, block: whole });
    return blanked && 'columns' in blanked ? blanked.columns[0] : ([`${name}_${part}`, whole] as const);
  });
  return { columns, done: `pairs as two numbers, ${columns.map(([part]) => show(part)).join(' and ')}` };
};

const identifyingLabel: Rule<LabelBlock> = ({ name, block, isChosen }) => {
  const leftOut = isChosen ? undefined : identifyingLabels(name, block);
  return leftOut ? { leftOut } : undefined;
};

const spellings: Rule<LabelBlock> = ({ name, block }) => {
  const { levels, codes, kind } = block;
  if (kind !== 'categorical' && (kind !== 'text' || levels.length > 1000)) return undefined;
  // A hyphen in a sequence is a gap in an alignment.
  if (holdsSequences(block)) return undefined;
  const keys = levels.map(caseMatters(levels) ? (level) => level.normalize() : levelKey);
  const isCode = levels.map((level) => block.reading?.missing?.length !== 0 && /^-9{2,}$/.test(level));
  if (new Set(keys).size === keys.length && !isCode.includes(true)) return undefined;
  const counts = new Int32Array(levels.length);
  for (const code of codes) if (code >= 0) counts[code]++;
  // The commonest spelling stands for the others, whatever the order of the rows.
  const rarestFirst = range(levels.length).sort((a, b) => counts[a] - counts[b] || (levels[a] < levels[b] ? 1 : -1));
  const spellingOf = new Map(Array.from(rarestFirst, (level) => [keys[level], levels[level].normalize()]));
  const merged = relabel(
    block,
    keys.map((key, level) => (isCode[level] ? null : (spellingOf.get(key) as string))),
  );
  const missing = [...(block.reading?.missing ?? []), ...levels.filter((_, level) => isCode[level]).map(Number)];
  const done = `${levels.length} spellings as ${merged.levels.length} categories`;
  const reading = missing.length > 0 ? { ...block.reading, missing } : block.reading;
  const mergedKind = block.isDeclared || kind === 'categorical' ? kind : merged.kind;
  return { columns: [[name, { ...block, ...merged, kind: mergedKind, reading, notes: [done] }]], done };
};

// The first rule that applies decides.
const RULES_FOR_NUMBERS = [identifyingNumber, compactDates, missingCodes];
const RULES_FOR_LABELS = [dates, pressures, identifyingLabel, spellings];

/** The positions of the columns at each end of a table, which are all of them unless it is wide. */
export function outerColumns({ names: { length } }: Table): Int32Array {
  const count = Math.min(length, 2 * COLUMNS_AT_EACH_END);
  return range(count).map((i) => (i < COLUMNS_AT_EACH_END ? i : length - count + i));
}

function judge(table: Table, position: number, isChosen: boolean, buffer: Float64Array): Verdict | undefined {
  const name = table.names[position];
  const stored = table.blockAt(position);
  const isNarrow = table.names.length <= COLUMNS_AT_EACH_END;
  const apply = <Cells extends Block>(rules: readonly Rule<Cells>[], block: Cells): Verdict | undefined =>
    rules.reduce<Verdict | undefined>((found, rule) => found ?? rule({ name, block, isChosen, isNarrow }), undefined);
  if (stored.kind === 'numeric') {
    const values = table.readNumbers(position, buffer);
    return apply(RULES_FOR_NUMBERS, { ...stored, values, height: values.length, rows: undefined });
  }
  // Levels that only filtered-out rows have must not count.
  const shown = stored.rows && { ...labelBlock(table.strings(name)), kind: stored.kind, rows: undefined };
  return apply(RULES_FOR_LABELS, { ...stored, ...shown });
}

/** The verdicts on those columns of a table that are not to be taken as they are, by position. */
export function judgeColumns(table: Table, areChosen: boolean): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  const buffer = new Float64Array(table.rowCount);
  const judgeAll = (positions: Iterable<number>): void => {
    for (const position of positions) {
      const verdict = judge(table, position, areChosen, buffer);
      if (verdict) verdicts.set(position, verdict);
    }
  };
  const outer = outerColumns(table);
  judgeAll(outer);
  const width = table.names.length;
  // The numbers in the middle of a wide table are examined only if many at its ends had codes.
  const areAllExamined = verdicts.size > outer.length / 10;
  if (areAllExamined || table.parts.blocks.some(({ kind }) => kind !== 'numeric')) {
    const isText = table.parts.blocks.map(({ kind }) => areAllExamined || kind !== 'numeric');
    const { blockOf } = table.parts;
    for (let at = COLUMNS_AT_EACH_END; at < width - COLUMNS_AT_EACH_END; at++) if (isText[blockOf[at]]) judgeAll([at]);
  }
  return verdicts;
}

/** The table with the verdicts carried out. */
export function applyVerdicts(table: Table, verdicts: ReadonlyMap<number, Verdict>): Table {
  if (verdicts.size === 0) return table;
  const blocks = [...table.parts.blocks];
  const isPlain = new Uint8Array(table.names.length).fill(1);
  const added = new Map<number, { name: string; block: number }[]>();
  for (const [position, verdict] of verdicts) {
    isPlain[position] = 0;
    const columns = 'columns' in verdict ? verdict.columns : [];
    added.set(
      position,
      columns.map(([name, block]) => ({ name, block: blocks.push(block) - 1 })),
    );
  }
  const width = table.names.length - verdicts.size + blocks.length - table.parts.blocks.length;
  const names = new Array<string>(width);
  const blockOf = new Int32Array(width);
  const columnOf = new Int32Array(width);
  let at = 0;
  for (let position = 0; position < isPlain.length; position++) {
    if (isPlain[position]) {
      names[at] = table.names[position];
      blockOf[at] = table.parts.blockOf[position];
      columnOf[at++] = table.parts.columnOf[position];
      continue;
    }
    for (const { name, block } of added.get(position) ?? []) {
      if (name !== table.names[position] && table.has(name)) {
        const message = `Column ${show(table.names[position])} holds two numbers, but ${show(name)} is there already. Add one of them to "exclude".`;
        throw new DxError('BAD_DATA', message, { column: table.names[position], option: 'exclude' });
      }
      names[at] = name;
      blockOf[at++] = block;
    }
  }
  return table.with({ names, blocks, blockOf, columnOf });
}
