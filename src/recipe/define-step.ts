import { DxError } from '../core/errors.js';
import {
  aBoolean,
  aFunction,
  aRecord,
  aString,
  checkOption,
  checkOptions,
  listOf,
  type Rule,
} from '../core/options.js';
import { type Dataset, datasetFromParts, mapFeatures } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import { toPlain } from './codec.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from './columns.js';
import type { Applier, ApplyContext } from './fitted.js';
import {
  type FitContext,
  type ModelStep,
  makeStep,
  type Shape,
  type StepDefinition,
  type TransformStep,
} from './step.js';

/** What every step of your own must say. */
interface CommonSpec<Kind extends string, Options, State> {
  /** A name with a slash, such as `acme/log`. It identifies the step in model files and workers. */
  kind: Kind;
  /** Whether `fit` looks at `data.outcome`. It is how leakage is caught. */
  usesOutcome: boolean;
  /** Learns from the training rows, and returns JSON, typed arrays and results of `context.fit`. */
  fit(data: Dataset, options: Options, context: FitContext): State | Promise<State>;
  /** The names of the options. If given, any other is refused. */
  optionNames?: readonly string[];
  /** The input columns it takes to make the `wanted` outputs, or to predict. Default: all it was fitted on. */
  needs?(state: State, wanted: readonly string[]): readonly string[];
  /** How many models `fit` will train, for progress. */
  plan?(options: Options, shape: Shape): number;
}

/** A transforming step of your own. With the option `columns` or `except`, `fit` sees only those columns. */
export interface TransformSpec<Kind extends string, Options, State> extends CommonSpec<Kind, Options, State> {
  /** Returns the table with your columns changed, added or dropped, and the same rows. */
  apply(state: State, table: Table, context: ApplyContext): Table;
}

/** A model of your own. */
export interface ModelSpec<Kind extends string, Options, State> extends CommonSpec<Kind, Options, State> {
  /** Returns each row's probability of being positive. */
  predict(state: State, table: Table, context: ApplyContext): ArrayLike<number>;
}

/** Makes recipes of one kind. Pass it in `steps` to `loadModel`, and export it for `workers`. */
export interface StepFactory<Options = never, Recipe = unknown> {
  (options?: Options): Recipe;
  readonly definition: StepDefinition;
}

/** Whether a value is a result of `defineStep`. */
export function isStepFactory(value: unknown): value is StepFactory {
  return typeof value === 'function' && 'definition' in value;
}

/** The rule for a `steps` option that lists them. */
export function someStepFactories(): Rule {
  return listOf({ allowed: 'a result of defineStep', test: isStepFactory });
}

type AnySpec = TransformSpec<string, object, unknown> & ModelSpec<string, object, unknown>;

function definitionOf(spec: AnySpec): StepDefinition<ColumnOptions, unknown> {
  const { kind, usesOutcome, plan, apply, predict, needs } = spec;
  const applier: Applier = { kind, apply, predict, needs };
  return {
    applier,
    usesOutcome,
    plan,
    async fit(data, options, context) {
      const chosen =
        Object.hasOwn(spec, 'apply') &&
        (options.columns || options.except) &&
        data.table.namesAt(chooseColumns(data.table, options, () => true));
      const shown = chosen ? mapFeatures(data, (table) => table.select(chosen)) : data;
      // A typed array cannot be frozen, so code from outside gets its own copy of the outcomes.
      const state = await spec.fit(datasetFromParts({ ...shown, outcome: data.outcome.slice() }), options, context);
      // A state that could not be saved is refused now, not after a long study.
      toPlain(state, `The state of ${kind}`);
      return state;
    },
  };
}

/** Makes a kind of transforming step, which then works wherever a built-in one does. */
export function defineStep<const Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: TransformSpec<Kind, Options, State>,
): StepFactory<Options & ColumnOptions, TransformStep<Kind, State>>;
/** Makes a kind of model, which then works wherever a built-in one does. */
export function defineStep<const Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: ModelSpec<Kind, Options, State>,
): StepFactory<Options, ModelStep<Kind, State>>;
export function defineStep(given: object): StepFactory<object> {
  const code = aFunction();
  const required = {
    kind: {
      allowed: 'a name with a slash, such as "acme/log"',
      test: (kind: unknown) => typeof kind === 'string' && /^\S+\/\S+$/.test(kind),
    },
    usesOutcome: aBoolean(),
    fit: code,
  };
  const spec = checkOptions('defineStep', given as AnySpec, {
    ...required,
    apply: code,
    predict: code,
    needs: code,
    plan: code,
    optionNames: listOf(aString()),
  });
  for (const [name, rule] of Object.entries(required))
    checkOption('defineStep', name, spec[name as keyof AnySpec], rule);
  const transforms = Object.hasOwn(spec, 'apply');
  if (transforms === (spec.predict !== undefined)) {
    throw new DxError(
      'BAD_OPTION',
      'defineStep takes either "apply", to transform a table, or "predict", to be a model.',
    );
  }

  const definition = definitionOf(spec);
  const factory = (options: object = {}): unknown => {
    checkOption(spec.kind, 'options', options, aRecord());
    const names = spec.optionNames ?? Object.keys(options);
    const rules = Object.fromEntries(names.map((name) => [name, { allowed: 'anything', test: () => true }]));
    const checked = transforms
      ? checkColumnOptions(spec.kind, options, rules)
      : checkOptions(spec.kind, options, rules);
    toPlain(checked, `The options of ${spec.kind}`);
    return makeStep(transforms ? 'transform' : 'model', definition, checked);
  };
  return Object.assign(factory, { definition });
}
