import { DxError } from '../core/errors.js';
import {
  aBoolean,
  aFunction,
  aRecord,
  aString,
  checkOption,
  checkOptions,
  either,
  listOf,
  oneOf,
  type Rule,
  type Rules,
} from '../core/options.js';
import { ALL_TARGETS } from '../core/target.js';
import { datasetFromParts, mapFeatures } from '../data/dataset.js';
import type { Applier, ModelApplier, TransformApplier } from './applier.js';
import { toPlain } from './codec.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from './columns.js';
import { findFitted } from './fitted.js';
import {
  type Learner,
  type ModelStep,
  makeStep,
  recipesAmong,
  type Step,
  type StepDefinition,
  type TransformStep,
} from './step.js';

/** How a step learns, and how its options are checked. */
export interface LearnerSpec<Options, State> extends Learner<Options, State> {
  /** The names of the options. If given, any other is refused. */
  readonly optionNames?: readonly string[];
  /** In place of `optionNames`: refuses bad options, and returns those to keep. */
  checkOptions?(options: Options): Options;
}

/** A transforming step in one piece. With the option `columns` or `except`, `fit` sees only those columns. */
export interface TransformSpec<Kind extends string, Options, State>
  extends LearnerSpec<Options, State>,
    TransformApplier<Kind, State> {}

/** A model in one piece. */
export interface ModelSpec<Kind extends string, Options, State>
  extends LearnerSpec<Options, State>,
    ModelApplier<Kind, State> {}

/** Makes recipes of one kind. Pass it in `steps` to `loadModel`, and export it for `workers`. */
export interface StepFactory<Options = never, Recipe = unknown> {
  (options?: Options): Recipe;
  readonly definition: StepDefinition;
}

/** The function that makes a kind of transforming step. */
export type TransformFactory<Kind extends string, Options, State> = StepFactory<Options, TransformStep<Kind, State>>;

/** The function that makes a kind of model. */
export type ModelFactory<Kind extends string, Options, State> = StepFactory<Options, ModelStep<Kind, State>>;

/** Whether a value is a result of `defineStep`. */
export function isStepFactory(value: unknown): value is StepFactory {
  return typeof value === 'function' && 'definition' in value;
}

/** The rule for a `steps` option that lists them. */
export function someStepFactories(): Rule {
  return listOf({ allowed: 'a result of defineStep', test: isStepFactory });
}

type AnyLearner = LearnerSpec<ColumnOptions, unknown>;
type SplitSpec = AnyLearner & { readonly applier: Applier };

const OWNER = 'defineStep';

/**
 * The kinds of step that this program has loaded. A result from a worker can hold no other, so reading one needs no
 * catalog, and a bundle keeps only the steps that it uses.
 */
export const definedSteps: Map<string, StepDefinition> = /* @__PURE__ */ new Map();

// The types of these two make the compiler ask for a rule whenever the contract gains a field.
function applierRules(): Rules<Applier> {
  const code = aFunction();
  return {
    kind: aString(),
    apply: code,
    predict: code,
    schema: code,
    needs: code,
    inner: code,
    sequential: aBoolean(),
    features: code,
    selected: code,
    threshold: code,
    oddsFactor: code,
    levels: code,
    sheets: code,
    formula: code,
    regression: code,
    transparent: aBoolean(),
    holdsTrainingRows: aBoolean(),
    discloses: code,
  };
}

function learnerRules(): Rules<AnyLearner> {
  const code = aFunction();
  return {
    usesOutcome: aBoolean(),
    fit: code,
    targets: either(listOf(oneOf(...ALL_TARGETS), 1), code),
    description: either(aString(), code),
    wraps: aString(),
    plan: code,
    choice: code,
    optionNames: listOf(aString()),
    checkOptions: code,
  };
}

function checkSpec(given: object): SplitSpec | (AnyLearner & Applier) {
  const isSplit = 'applier' in Object(given);
  const learning = learnerRules();
  const applying = applierRules();
  const rules = { ...(isSplit ? { applier: aRecord() } : applying), ...learning };
  const spec = checkOptions(OWNER, given, rules) as SplitSpec;
  for (const name of ['usesOutcome', 'fit'] as const) checkOption(OWNER, name, spec[name], learning[name]);
  // A misspelt declaration would be ignored, and one of them keeps patients out of files.
  const applier = isSplit ? checkOptions(`${OWNER}'s applier`, spec.applier, applying) : (spec as unknown as Applier);
  const { kind, apply, predict, sequential } = applier;
  checkOption(OWNER, 'kind', kind, {
    allowed: 'a name with a slash, such as "acme/log"',
    // The built-in steps are split, and each takes its plain name once.
    test: () => typeof kind === 'string' && (/^\S+\/\S+$/.test(kind) || (isSplit && !definedSteps.has(kind))),
  });
  if (sequential || Boolean(apply) !== Boolean(predict)) return spec;
  const message = `${OWNER} takes either "apply", to transform a table, or "predict", to be a model.`;
  throw new DxError('BAD_OPTION', message, { option: 'apply' });
}

function selectedInState(state: unknown): readonly string[] | undefined {
  const selected = (state as { selected?: unknown } | null)?.selected;
  return listOf(aString()).test(selected) ? (selected as string[]) : undefined;
}

// A step in one piece is the quick way to write one, so its declarations have defaults and each fit is guarded.
function splitSpec(spec: AnyLearner & Applier): SplitSpec {
  return {
    ...spec,
    applier: { inner: findFitted, selected: selectedInState, ...spec },
    async fit(data, options, context) {
      const chosen =
        Object.hasOwn(spec, 'apply') &&
        (options.columns || options.except) &&
        data.table.namesAt(chooseColumns(data.table, options, () => true));
      const shown = chosen ? mapFeatures(data, (table) => table.select(chosen)) : data;
      // A typed array cannot be frozen, so the step gets its own copy of the outcomes.
      const state = await spec.fit(datasetFromParts({ ...shown, outcome: data.outcome.slice() }), options, context);
      // A state that could not be saved is refused now, not after a long study.
      toPlain(state, `The state of ${spec.kind}`);
      return state;
    },
  };
}

function checkByNames({ applier, optionNames }: SplitSpec, options: object): object {
  checkOption(applier.kind, 'options', options, aRecord());
  const names = optionNames ?? Object.keys(options);
  const rules = Object.fromEntries(names.map((name) => [name, { allowed: 'anything', test: () => true }]));
  const checked = applier.predict
    ? checkOptions(applier.kind, options, rules)
    : checkColumnOptions(applier.kind, options, rules);
  toPlain(checked, `The options of ${applier.kind}`);
  return checked;
}

/** Makes a kind of transforming step, which then works wherever a built-in one does. */
export function defineStep<const Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: TransformSpec<Kind, Options, State>,
): TransformFactory<Kind, Options & ColumnOptions, State>;
/** Makes a kind of model, which then works wherever a built-in one does. */
export function defineStep<const Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: ModelSpec<Kind, Options, State>,
): ModelFactory<Kind, Options, State>;
/** Makes a kind of transforming step whose applier stands apart, so that an app need not load its training code. */
export function defineStep<Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: LearnerSpec<Options, NoInfer<State>> & { readonly applier: TransformApplier<Kind, State> },
): TransformFactory<Kind, Options, State>;
/** Makes a kind of model whose applier stands apart. */
export function defineStep<Kind extends string, State, Options extends object = Record<string, unknown>>(
  spec: LearnerSpec<Options, NoInfer<State>> & { readonly applier: ModelApplier<Kind, State> },
): ModelFactory<Kind, Options, State>;
export function defineStep(given: object): StepFactory<object> {
  const checked = checkSpec(given);
  const spec = 'applier' in checked ? checked : splitSpec(checked);
  const { applier } = spec;
  definedSteps.set(applier.kind, spec);
  const factory = (given: object = {}): Step => {
    const options = spec.checkOptions ? spec.checkOptions(given) : checkByNames(spec, given);
    const last = applier.sequential ? recipesAmong(options).at(-1) : undefined;
    return makeStep(last?.role ?? (applier.predict ? 'model' : 'transform'), spec, options);
  };
  return Object.assign(factory, { definition: spec });
}
