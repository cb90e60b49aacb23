import {
  aBoolean,
  aFunction,
  aRecord,
  aString,
  either,
  listOf,
  oneOf,
  type Rules,
  wholeNumber,
} from '../../core/options.js';
import { checkTypes, type TableOptions } from '../../data/build.js';
import type { ColumnType } from '../../data/cells.js';
import { aMissingOption } from '../../data/missing.js';
import { type ReadOptions, readRules } from '../source.js';

/** How a table is laid out, in a text file or on a sheet. What is not given is worked out from its first rows. */
export interface LayoutOptions extends ReadOptions, TableOptions {
  /** The decimal mark of numbers that are written as text. */
  decimal?: '.' | ',';
  /** How many lines stand above the header. */
  skip?: number;
  /** With false, the columns are called x0, x1, … A number is the count of header rows, such as 2 for names and units. */
  header?: boolean | number;
  /** Each row starts with a name for which the header has no cell, as R's `write.table` writes it. */
  rowNames?: boolean;
  /** The file has a line for each feature and a column for each sample. The samples' names become the column `sample`. */
  transpose?: boolean;
  /** With `transpose`: the columns that describe a feature, such as its chromosome, and are left out. */
  annotations?: readonly string[];
  /** Picks columns to keep as they are written, as `types` does with `text`, before their names are known. */
  keepText?: (name: string, position: number) => boolean;
}

/** The rules of those options. */
export function layoutRules(): Rules<LayoutOptions> {
  return {
    decimal: oneOf('.', ','),
    skip: wholeNumber(0),
    header: either(aBoolean(), wholeNumber(1)),
    rowNames: aBoolean(),
    transpose: aBoolean(),
    annotations: listOf(aString()),
    keepText: aFunction(),
    missing: aMissingOption(),
    types: aRecord(),
    ...readRules(),
  };
}

/** The type that the options give each column that has one. */
export function typesOf(owner: string, options: LayoutOptions, names: readonly string[]): Map<string, ColumnType> {
  const types = checkTypes(owner, options.types, names);
  names.forEach((name, position) => {
    if (!types.has(name) && options.keepText?.(name, position)) types.set(name, 'text');
  });
  return types;
}
