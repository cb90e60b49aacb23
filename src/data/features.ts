// Which columns and rows of a table a model may learn from.
import { DxError, type Warn } from '../core/errors.js';
import { show, showList } from '../core/text.js';
import { applyVerdicts, judgeColumns, type Verdict } from './column-rules.js';
import type { DatasetOptions } from './dataset-options.js';
import type { ColumnReport } from './origin.js';
import { holdsSequences } from './residues.js';
import type { Table } from './table.js';
import { howRead } from './table-sheet.js';

/** The features of a table, and the verdicts on the columns that were not taken as they were, by name. */
export interface Features {
  readonly table: Table;
  readonly verdicts: ReadonlyMap<string, Verdict>;
}

const MOST_WARNINGS = 12;

function offeredColumns(table: Table, { outcome, group, features, exclude = [] }: DatasetOptions): Table {
  const reserved = [outcome, group].filter((name) => typeof name === 'string');
  const column = reserved.find((name) => features?.includes(name));
  if (column !== undefined) {
    const message = `Column ${show(column)} is the outcome or the group, so take it out of "features".`;
    throw new DxError('LEAKAGE', message, { column, option: 'features' });
  }
  const unwanted = [...reserved, ...exclude];
  const rest = unwanted.length > 0 ? table.drop(unwanted) : table;
  const excluded = new Set(exclude);
  return features ? rest.select(features.filter((name) => !excluded.has(name))) : rest;
}

function warnOfVerdicts(verdicts: Features['verdicts'], warn: Warn): void {
  const changed: [string, string][] = [];
  for (const [column, verdict] of verdicts) {
    if ('done' in verdict) changed.push([column, verdict.done]);
    else {
      const message = `Left out column ${show(column)}, which holds ${verdict.leftOut}. If it is a true predictor, list it with the others in "features".`;
      warn('IDENTIFIER', message, { column, option: 'features' });
    }
  }
  for (const [column, done] of changed.slice(0, MOST_WARNINGS)) {
    const remedy = done.endsWith('missing')
      ? ` If they are true values, read it with { missing: { ${show(column)}: [] } }.`
      : '';
    warn('COLUMN_READ', `In column ${show(column)}, read ${done}.${remedy}`, { column });
  }
  const others = changed.slice(MOST_WARNINGS).map(([column]) => column);
  if (others.length > 0) warn('COLUMN_READ', `Print the data set to see how ${showList(others)} were read.`);
}

/** Some columns as the column rules read them. With `areChosen`, none is left out. */
export function readFeatures(offered: Table, areChosen: boolean): Features {
  const byPosition = judgeColumns(offered, areChosen);
  const verdicts = new Map(Array.from(byPosition, ([position, verdict]) => [offered.names[position], verdict]));
  return { table: applyVerdicts(offered, byPosition), verdicts };
}

/** The columns that the options offer, as the column rules read them. */
export function chooseFeatures(table: Table, options: DatasetOptions, warn: Warn): Features {
  const { table: chosen, verdicts } = readFeatures(offeredColumns(table, options), options.features !== undefined);
  if (chosen.names.length === 0) {
    const names = [...verdicts.keys()];
    const cause =
      names.length > 0
        ? ` Identifiers and dates were left out: ${showList(names)}. To use one, name it in "features".`
        : '';
    throw new DxError('BAD_DATA', `No column is left to serve as a feature.${cause}`, {
      column: names[0],
      option: 'features',
    });
  }
  const mayBeMixed = chosen.parts.blocks.some(({ kind }) => kind === 'mixed');
  for (let position = 0; mayBeMixed && position < chosen.names.length; position++) {
    const block = chosen.blockAt(position);
    if (block.kind === 'mixed')
      throw new DxError('MIXED_COLUMN', `${block.problem} Or add it to "exclude".`, block.problemAt);
  }
  warnOfVerdicts(verdicts, warn);
  return { table: chosen, verdicts };
}

/** Those of some rows in which every feature is missing. Free text does not count, unless there is nothing else. */
export function blankRows(features: Table, rows: Int32Array): Int32Array {
  let blank = rows;
  let counted = 0;
  for (let position = 0; position < features.names.length && blank.length > 0; position++) {
    const block = features.blockAt(position);
    if (block.kind === 'text' && !holdsSequences(block)) continue;
    counted++;
    blank = blank.filter((row) => Number.isNaN(features.cellAt(position, row) ?? NaN));
  }
  return counted > 0 ? blank : new Int32Array(0);
}

/** What became of each column of a table. `patients` is the column by which rows were grouped unasked. */
export function reportColumns(
  table: Table,
  features: Features,
  options: Partial<DatasetOptions>,
  patients?: string,
): ColumnReport[] {
  return table.names.map((name, position): ColumnReport => {
    const verdict = features.verdicts.get(name);
    const read = howRead(table.blockAt(position));
    if (name === options.outcome) return { name, role: 'outcome', read };
    if (name === options.group) return { name, role: 'group', read };
    if (name === patients && !features.table.has(name))
      return { name, role: 'group', read: 'identifiers of patients with several rows' };
    if (!verdict) return { name, role: features.table.has(name) ? 'feature' : 'excluded', read };
    if ('leftOut' in verdict) return { name, role: 'left out', read: verdict.leftOut };
    return { name, role: 'feature', read: verdict.columns.length > 1 ? verdict.done : howRead(verdict.columns[0][1]) };
  });
}
