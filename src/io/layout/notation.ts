// Works out from a table's first rows how each column writes its numbers.
import { mayBeThousands, type Notation, numberFromText } from '../../data/number-text.js';

/** The notation of most columns, and of those that differ, by position. */
export interface Notations {
  readonly usual: Notation;
  readonly exceptions: ReadonlyMap<number, Notation>;
}

/** What one column's cells show. */
interface Evidence {
  /** Cells that only a decimal point explains. */
  readonly dots: number;
  /** Cells that only a decimal comma explains. */
  readonly commas: number;
  /** Cells such as 1,234 and 1.234, whose mark may separate thousands. */
  readonly doubtful: readonly string[];
  /** Every comma could as well separate the items of a list, as in "1,3". */
  readonly mayBeLists: boolean;
  /** A cell such as 1.234,5 shows points between thousands. */
  readonly groupsWithDots: boolean;
}

const DOT: Notation = { decimal: '.', certain: true };
const COMMA: Notation = { decimal: ',', certain: true };
const UNSURE: Notation = { decimal: '.', certain: false };
const ALL_IN_DOUBT: Notation = { decimal: '.', certain: false, dotInDoubt: true };

// Digits with a mark among them, alone or in a result such as "<0,5" or "5,4 mmol/L".
const MARKED_NUMBER =
  /^(?:[<>≤≥]=?\s*)?([+−-]?[\d\s'’]*[.,](?:[\d.,]*\d)(?:e[+-]?\d+)?)(?:\s?%|\s?[a-zµμ]+\/[\wµμ²]+| [a-zµμ°]{1,5})?$/i;

const CLEAR_POINT = /^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$/;
const PLAIN_DECIMALS: Evidence = { dots: 1, commas: 0, doubtful: [], mayBeLists: false, groupsWithDots: false };

// This many cells that all look like lists are no coincidence, even in a file of decimal commas.
const SURELY_LISTS = 10;

function isRisingList(cell: string): boolean {
  const items = cell.split(',').map(Number);
  return /^(1?[1-9]|10)(,(1?[1-9]|10))+$/.test(cell) && items.every((item, i) => i === 0 || item > items[i - 1]);
}

function evidenceOf(cells: readonly string[], delimiter: string | undefined): Evidence {
  // Nearly every column of a wide file is plain, and its first clear cell settles it.
  if (!cells.some((cell) => cell.includes(',')) && cells.some((cell) => CLEAR_POINT.test(cell))) return PLAIN_DECIMALS;
  const marked = cells.flatMap((cell) => MARKED_NUMBER.exec(cell)?.[1] ?? []);
  const isDoubtful = (cell: string): boolean => mayBeThousands(cell) && (delimiter !== ',' || cell.includes(','));
  const doubtful = marked.filter(isDoubtful);
  const clear = marked.filter((cell) => !isDoubtful(cell));
  const dots = clear.filter((cell) => numberFromText(cell, DOT) !== undefined);
  const commas = dots.length < clear.length ? clear.filter((cell) => numberFromText(cell, DOT) === undefined) : [];
  // Halves, such as 1,5 and 2,5, rise too.
  const mayBeLists = commas.every(isRisingList) && commas.some((cell) => !cell.endsWith(',5'));
  return {
    dots: dots.length,
    commas: commas.filter((cell) => numberFromText(cell, COMMA) !== undefined).length,
    doubtful,
    mayBeLists,
    groupsWithDots: commas.some((cell) => /^[+−-]?\d{1,3}(\.\d{3})+,\d+$/.test(cell)),
  };
}

function columnNotation(
  column: Evidence,
  usual: Notation,
  fileGroupsWithDots: boolean,
  delimiter: string | undefined,
): Notation {
  const { dots, commas, doubtful, mayBeLists } = column;
  if (mayBeLists) return usual.decimal === ',' && commas >= SURELY_LISTS ? UNSURE : usual;
  if (dots > 0 && commas > 0) return { decimal: commas > dots ? ',' : '.', certain: false };
  if (dots + commas > 0) return dots > 0 ? DOT : COMMA;
  if (doubtful.length === 0) return usual;
  // Another column's decimal commas must not turn 7.352 into 7352: the file has to show that habit.
  if (doubtful.some((cell) => cell.includes('.')))
    return usual.decimal === ',' && !(usual.certain && fileGroupsWithDots) ? ALL_IN_DOUBT : usual;
  // Three decimals would not all end in 0, as rounded counts do.
  const areRound = doubtful.length > 2 && doubtful.every((cell) => cell.endsWith('0'));
  if (usual.decimal === '.') return areRound && delimiter === ',' ? DOT : usual;
  return usual.certain && (!areRound || delimiter === ';') ? usual : UNSURE;
}

function usualNotation(columns: readonly Evidence[], delimiter: string | undefined): Notation {
  const sum = (count: (column: Evidence) => number): number => columns.reduce((all, each) => all + count(each), 0);
  const dots = sum((column) => Math.sign(column.dots));
  const commas = sum((column) => (column.mayBeLists ? 0 : Math.sign(column.commas)));
  const listed = sum((column) => (column.mayBeLists ? column.commas : 0));
  if (dots + commas > 0) {
    const isAgreed = dots === 0 || commas === 0;
    return { decimal: commas > dots ? ',' : '.', certain: isAgreed, dotInDoubt: !isAgreed && delimiter !== ',' };
  }
  // Semicolons are a sign of decimal commas in themselves, enough to settle a cell or two.
  if (delimiter === ';' && listed > 0 && listed < 3) return { decimal: ',', certain: false };
  const hasDoubtful = columns.some(({ doubtful }) => doubtful.length > 0);
  return hasDoubtful && (delimiter === ';' || (listed > 0 && delimiter !== ',')) ? ALL_IN_DOUBT : UNSURE;
}

/** The decimal mark of each column, as far as the cells show it. A column's own cells count before the file's. */
export function findNotations(columns: readonly (readonly string[])[], delimiter: string | undefined): Notations {
  const evidence = columns.map((cells) => evidenceOf(cells, delimiter));
  const usual = usualNotation(evidence, delimiter);
  const groupsWithDots = evidence.some((column) => column.groupsWithDots);
  const exceptions = new Map<number, Notation>();
  evidence.forEach((column, position) => {
    const own = columnNotation(column, usual, groupsWithDots, delimiter);
    const isUsual =
      own.decimal === usual.decimal && own.certain === usual.certain && !own.dotInDoubt === !usual.dotInDoubt;
    if (!isUsual) exceptions.set(position, own);
  });
  return { usual, exceptions };
}

/** One notation for every column. */
export function fixedNotation(decimal?: '.' | ','): Notations {
  return { usual: decimal === undefined ? UNSURE : decimal === '.' ? DOT : COMMA, exceptions: new Map() };
}
