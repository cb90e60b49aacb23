import * as v from 'valibot';
import { codesOf } from '../../data/levels.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { warnOfNewLevels } from '../../recipe/column-warnings.js';
import { sameNames } from '../../recipe/columns.js';
import { names, stateSchema } from '../../recipe/state-schema.js';

/** What `ordinalEncoder` learnt. */
export interface OrdinalEncoderState {
  readonly columns: readonly string[];
  /** Each column's levels, in the order of their codes. */
  readonly levels: readonly (readonly string[])[];
  /** Whether each column holds genotypes, whose spellings are unified. */
  readonly genotypes: readonly boolean[];
}

/** Class j of k, spread evenly from -1 to 1. */
export function classCode(index: number, count: number): number {
  return count > 1 ? (2 * index - count + 1) / (count - 1) : 0;
}

/** One spelling for a genotype: `GA`, `ag` and `A|G` are all `A/G`. Undefined if the text is none. */
export function genotypeOf(text: string): string | undefined {
  const alleles =
    /^([ACGT])([ACGT])$|^([ID])([ID])$|^(\d[ACGT])(\d[ACGT])$|^(E\d)(E\d)$|^([\w+-]+)\s*[/|:,]\s*([\w+-]+)$/.exec(
      text.toUpperCase(),
    );
  return alleles?.slice(1).filter(Boolean).sort().join('/');
}

/** Whether text is one of the ways in which genotyping reports a failure. */
export function isNoCall(text: string): boolean {
  return /^(([NX0?-])\/?\2|und(etermined)?|no ?call|\?|-)$/i.test(text);
}

/** Replaces levels by their codes. */
export const ordinalEncoderApplier: TransformApplier<'ordinalEncoder', OrdinalEncoderState> = {
  kind: 'ordinalEncoder',
  schema: () =>
    stateSchema<OrdinalEncoderState>(
      { columns: names(), levels: v.array(names()), genotypes: v.array(v.boolean()) },
      ({ columns, levels, genotypes }) => levels.length === columns.length && genotypes.length === columns.length,
    ),
  needs: sameNames,
  levels: ({ columns, levels, genotypes }) =>
    columns.flatMap((name, j) => (genotypes[j] ? [] : [[name, levels[j]] as const])),
  apply({ columns, levels, genotypes }, table, { warn }) {
    const present = [...columns.keys()].filter((j) => table.has(columns[j]));
    const height = table.rowCount;
    const values = new Float64Array(height * present.length);
    const unknown = new Map<string, number[]>();
    present.forEach((j, column) => {
      const cells = codesOf(table, table.position(columns[j]));
      const codeOf = new Map(levels[j].map((level, index) => [level, classCode(index, levels[j].length)]));
      const known = cells.levels.map((text) => {
        if (!genotypes[j]) return codeOf.get(text);
        return isNoCall(text) ? NaN : codeOf.get(genotypeOf(text) ?? text);
      });
      const rows: number[] = [];
      cells.codes.forEach((cell, row) => {
        const code = cell < 0 ? NaN : known[cell];
        if (code === undefined) rows.push(row);
        values[column * height + row] = code ?? 0;
      });
      unknown.set(columns[j], rows);
    });
    warnOfNewLevels(unknown, 'It is coded 0, the middle.', warn);
    return table.withBlock(
      present.map((j) => columns[j]),
      { kind: 'numeric', values, height },
    );
  },
};
