import { FEWEST_PATIENTS } from '../../core/disclosure.js';
import type { Warn } from '../../core/errors.js';
import { aString, listOf, recordOf } from '../../core/options.js';
import { show } from '../../core/text.js';
import { codesOf, tallyLevels } from '../../data/levels.js';
import { patientsOf, type Visits } from '../../data/patients.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { genotypeOf, isNoCall, type OrdinalEncoderState, ordinalEncoderApplier } from './ordinal-encoder-apply.js';

/** Options of `ordinalEncoder`. Without `columns`, it takes the categorical ones and those that hold only 0, 1 and 2. */
export interface OrdinalEncoderOptions extends ColumnOptions {
  /** The order of some columns' levels, such as `{ smoking: ['never', 'former', 'current'] }`. Default: sorted. */
  levels?: Readonly<Record<string, readonly string[]>>;
}

interface ColumnLevels {
  readonly levels: readonly string[];
  readonly isGenotype?: boolean;
}

function isDosage(values: Float64Array): boolean {
  return values.every((value) => value === 0 || value === 1 || value === 2 || Number.isNaN(value));
}

// With two alleles all three genotypes get a place, seen or not, so that the heterozygote is always in the middle.
function genotypeLevels(found: readonly string[]): string[] {
  const [a, b, ...more] = [...new Set(found.flatMap((genotype) => genotype.split('/')))].sort();
  return b !== undefined && more.length === 0 ? [`${a}/${a}`, `${a}/${b}`, `${b}/${b}`] : [...new Set(found)].sort();
}

function holdsGenotypes(table: Table, position: number): boolean {
  const { codes, levels } = codesOf(table, position);
  const votes = levels.map((level) => (isNoCall(level) ? 0 : genotypeOf(level) ? 1 : -1));
  return codes.reduce((balance, code) => balance + (code < 0 ? 0 : votes[code]), 0) > 0;
}

function learnGenotypes(table: Table, column: string, visits: Visits | undefined, warn: Warn): ColumnLevels {
  const position = table.position(column);
  const { codes, levels } = codesOf(table, position);
  const isStray = levels.map((level) => !isNoCall(level) && !genotypeOf(level));
  if (codes.some((code) => isStray[code]))
    warn('STRAY_GENOTYPE', `Column ${show(column)} has other text among its genotypes. It is coded 0.`, { column });
  const common = tallyLevels(table, position, visits, (level) =>
    isNoCall(level) ? undefined : genotypeOf(level),
  ).common;
  return { levels: genotypeLevels(common.map(([level]) => level)), isGenotype: true };
}

function learnLevels(table: Table, column: string, visits: Visits | undefined, warn: Warn): ColumnLevels {
  const position = table.position(column);
  const isNumeric = table.kind(column) === 'numeric';
  if (isNumeric) {
    const values = table.numbers(column);
    if (isDosage(values) && values.includes(0) && values.includes(2)) return { levels: ['0', '1', '2'] };
  }
  if (!isNumeric && holdsGenotypes(table, position)) return learnGenotypes(table, column, visits, warn);
  const { common, rareLevels } = tallyLevels(table, position, visits);
  if (rareLevels > 0) {
    const rare = `levels that fewer than ${FEWEST_PATIENTS} patients have`;
    const message = `Column ${show(column)} has ${rare}. They are coded 0, unless you list them in "levels".`;
    warn('POOLED_LEVELS', message, { column, option: 'levels' });
  }
  const found = common.map(([level]) => level);
  return { levels: isNumeric ? found.sort((a, b) => Number(a) - Number(b)) : found };
}

/**
 * Codes the k levels of a column evenly from -1 to 1. A level that fewer than five patients have is coded 0.
 * `AG`, `GA` and `A/G` are one genotype; `NN` and `Und` are gaps.
 */
export const ordinalEncoder: TransformFactory<'ordinalEncoder', OrdinalEncoderOptions, OrdinalEncoderState> =
  /* @__PURE__ */ defineStep({
    applier: ordinalEncoderApplier,
    description: 'ordinal coding of the categorical features',
    checkOptions(options: OrdinalEncoderOptions) {
      const levels = recordOf(listOf(aString(), 1), 'an object with a list of levels for each column');
      return checkColumnOptions('ordinalEncoder', options, { levels });
    },
    usesOutcome: false,
    fit(data, options, { warn }) {
      const { table } = data;
      const visits = patientsOf(data);
      const given = new Map(Object.entries(options.levels ?? {}));
      table.positions([...given.keys()]);
      const suits = (name: string): boolean =>
        given.has(name) || table.kind(name) !== 'numeric' || isDosage(table.numbers(name));
      const candidates = table.namesAt(chooseColumns(table, options, (kind) => kind !== 'text'));
      const columns = options.columns ? candidates : candidates.filter(suits);
      const learnt = columns.map((name): ColumnLevels => {
        const levels = given.get(name);
        return levels ? { levels } : learnLevels(table, name, visits, warn);
      });
      return {
        columns,
        levels: learnt.map(({ levels }) => levels),
        genotypes: learnt.map(({ isGenotype = false }) => isGenotype),
      };
    },
  });
