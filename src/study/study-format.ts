// What a study file holds: the study with its tables as columns, and its model as a model file.
import * as v from 'valibot';
import { type Block, labelBlock } from '../data/blocks.js';
import { tableFromBlocks } from '../data/build.js';
import type { Table } from '../data/table.js';
import type { FileFormat } from '../predict/format.js';
import type { StateSchema } from '../recipe/applier.js';
import { names, stateSchema } from '../recipe/state-schema.js';
import { isStep } from '../recipe/step.js';

/** The format that is written. */
export const STUDY_FILE: FileFormat = { noun: 'study', version: 1 };

/** A table as plain data. */
export interface SavedTable {
  readonly names: readonly string[];
  readonly columns: readonly (Float64Array | readonly (string | null)[])[];
}

/** A table's shown cells, and nothing else of its storage. */
export function tableToSaved(table: Table): SavedTable {
  const columns = table.names.map((name) =>
    table.kind(name) === 'numeric' ? table.numbers(name) : table.strings(name),
  );
  return { names: table.names, columns };
}

/** The inverse of `tableToSaved`. */
export function tableFromSaved({ names, columns }: SavedTable): Table {
  const height = columns[0].length;
  const blocks = columns.map(
    (values): Block => (values instanceof Float64Array ? { kind: 'numeric', values, height } : labelBlock(values)),
  );
  return tableFromBlocks(names, height, blocks);
}

/** A study with another form of each of its validations. */
export function mapValidations<From>(
  study: { validation: From; baseline: From; external?: From; comparator?: { validation: From } },
  change: (validation: From) => unknown,
): object {
  const { validation, baseline, external, comparator } = study;
  return {
    ...study,
    validation: change(validation),
    baseline: change(baseline),
    external: external && change(external),
    comparator: comparator && { ...comparator, validation: change(comparator.validation) },
  };
}

/** The shape of a saved study, as far as a report reads it. */
export function savedStudySchema(): StateSchema {
  const figure = v.custom<number>((value) => typeof value === 'number', 'expected a number');
  const figures = v.array(figure);
  const estimate = v.looseObject({ estimate: figure, lower: figure, upper: figure });
  const estimates = v.objectWithRest({ auc: estimate, brier: estimate }, estimate);
  const labels = v.pipe(v.array(v.union([v.string(), v.number(), v.boolean()])), v.minLength(2));
  const warnings = v.array(v.looseObject({ code: v.string(), message: v.string() }));
  const table = v.pipe(
    v.object({
      names: v.pipe(names(), v.minLength(1)),
      columns: v.array(v.union([v.instance(Float64Array), v.array(v.nullable(v.string()))])),
    }),
    v.check(
      ({ names, columns }) =>
        names.length === columns.length && columns.every(({ length }) => length === columns[0].length),
      'its sizes do not agree',
    ),
  );
  const performance = v.looseObject({
    classes: labels,
    metrics: estimates,
    byClass: v.record(v.string(), estimates),
    confusionMatrix: v.array(figures),
    predictions: table,
    warnings,
  });
  const recipe = v.custom(isStep, 'expected a recipe');
  const call = v.object({ options: v.looseObject({}), withheld: names() });
  return stateSchema({
    recipe,
    baselineRecipe: recipe,
    validation: performance,
    baseline: performance,
    gain: estimates,
    importance: v.array(v.looseObject({ name: v.string(), ...estimate.entries })),
    markers: v.array(
      v.object({
        name: v.string(),
        densities: v.array(v.looseObject({ label: v.string(), x: figures, density: figures })),
        effects: v.array(
          v.looseObject({ name: v.string(), values: v.array(v.union([figure, v.string()])), probability: figures }),
        ),
      }),
    ),
    subgroups: v.optional(
      v.array(v.object({ column: v.string(), level: v.string(), rows: v.number(), metrics: estimates })),
    ),
    sites: v.optional(v.array(v.object({ site: v.string(), rows: v.number(), metrics: estimates }))),
    sampleSize: v.optional(v.object({ rows: v.number(), events: v.number(), parameters: v.number(), auc: v.number() })),
    comparator: v.optional(v.object({ columns: names(), validation: performance })),
    addedValue: v.optional(estimates),
    external: v.optional(performance),
    warnings,
    data: v.looseObject({
      classes: labels,
      counts: v.array(v.number()),
      used: v.number(),
      features: v.number(),
      flow: v.object({ read: v.number(), leftOut: v.array(v.object({ reason: v.string(), rows: v.number() })) }),
      columns: v.array(v.object({ name: v.string(), role: v.string(), read: v.string() })),
    }),
    description: table,
    folds: v.looseObject({
      scheme: v.picklist(['stratified', 'holdOut', 'leaveOneOut', 'given']),
      count: v.number(),
      repeats: v.number(),
    }),
    calls: v.object({ dataset: v.optional(call), runStudy: call }),
    version: v.string(),
  });
}
