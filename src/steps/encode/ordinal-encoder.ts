import type { Warn } from '../../core/errors.js';
import { aRecord, aString, listOf } from '../../core/options.js';
import { show, showList } from '../../core/text.js';
import { countLevels } from '../../data/levels.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { genotypeOf, isNoCall, type OrdinalEncoderState, ordinalEncoderApplier } from './ordinal-encoder-apply.js';

/** Options of `ordinalEncoder`. Without `columns`, it takes the categorical ones and those that hold only 0, 1 and 2. */
export interface OrdinalEncoderOptions extends ColumnOptions {
  /** The order of some columns' levels, such as `{ smoking: ['never', 'former', 'current'] }`. Default: sorted. */
  levels?: Readonly<Record<string, readonly string[]>>;
}

function isDosage(values: Float64Array): boolean {
  return values.every((value) => value === 0 || value === 1 || value === 2 || Number.isNaN(value));
}

// With two alleles all three genotypes get a place, seen or not, so that the heterozygote is always in the middle.
function genotypeLevels(found: readonly string[]): string[] {
  const [a, b, ...more] = [...new Set(found.flatMap((genotype) => genotype.split('/')))].sort();
  return b !== undefined && more.length === 0 ? [`${a}/${a}`, `${a}/${b}`, `${b}/${b}`] : [...new Set(found)].sort();
}

function learnLevels(
  table: Table,
  name: string,
  given: readonly string[] | undefined,
  warn: Warn,
): { levels: readonly string[]; isGenotype: boolean } {
  if (given) return { levels: given, isGenotype: false };
  const counted = countLevels(table.strings(name));
  const found = counted.map(([level]) => level);
  if (table.kind(name) === 'numeric') {
    const spansDosages = isDosage(table.numbers(name)) && found.includes('0') && found.includes('2');
    return { levels: spansDosages ? ['0', '1', '2'] : found.sort((a, b) => Number(a) - Number(b)), isGenotype: false };
  }
  const called = counted.filter(([level]) => !isNoCall(level));
  if (called.reduce((balance, [level, count]) => balance + (genotypeOf(level) ? count : -count), 0) <= 0)
    return { levels: found, isGenotype: false };
  const strays = called.flatMap(([level]) => (genotypeOf(level) ? [] : [level]));
  if (strays.length > 0)
    warn('STRAY_GENOTYPE', `Column ${show(name)} has ${showList(strays)} among its genotypes. They are coded 0.`);
  return { levels: genotypeLevels(called.flatMap(([level]) => genotypeOf(level) ?? [])), isGenotype: true };
}

/** Codes the k levels of a column evenly from -1 to 1. `AG`, `GA` and `A/G` are one genotype; `NN` and `Und` are gaps. */
export const ordinalEncoder: TransformFactory<'ordinalEncoder', OrdinalEncoderOptions, OrdinalEncoderState> =
  /* @__PURE__ */ defineStep({
    applier: ordinalEncoderApplier,
    description: 'ordinal coding of the categorical features',
    checkOptions(options: OrdinalEncoderOptions) {
      const levels = {
        allowed: 'an object with a list of levels for each column',
        test: (value: unknown) =>
          aRecord().test(value) && Object.values(value as object).every(listOf(aString(), 1).test),
      };
      return checkColumnOptions('ordinalEncoder', options, { levels });
    },
    usesOutcome: false,
    fit({ table }, options, { warn }) {
      const given = new Map(Object.entries(options.levels ?? {}));
      table.positions([...given.keys()]);
      const suits = (name: string): boolean =>
        given.has(name) || table.kind(name) !== 'numeric' || isDosage(table.numbers(name));
      const candidates = table.namesAt(chooseColumns(table, options, (kind) => kind !== 'text'));
      const columns = options.columns ? candidates : candidates.filter(suits);
      const learnt = columns.map((name) => learnLevels(table, name, given.get(name), warn));
      return {
        columns,
        levels: learnt.map(({ levels }) => levels),
        genotypes: learnt.map(({ isGenotype }) => isGenotype),
      };
    },
  });
