import type { Warn } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import type { Random, Seed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import type { Task, TaskResult } from './executor.js';
import type { Applier, FittedStep, Learnt } from './fitted.js';

/** Whether a step turns a table into another table, or into probabilities. */
export type Role = 'transform' | 'model';

/** What a step is given while it learns. */
export interface FitContext {
  /** This step's own seed, derived from the run's seed and the step's position. */
  readonly seed: Seed;
  /** The stream of that seed. Draw from nothing else. */
  readonly random: Random;
  /** Aborts with the run. */
  readonly signal: AbortSignal | undefined;
  /** Adds a warning to the fitted model. */
  readonly warn: Warn;
  /** Counts some of the step's planned fits as done. `fit` and `run` count their own. */
  readonly progress: (fits?: number) => void;
  /** Fits another recipe here, on a seed of its own. The result may be kept in this step's state. */
  readonly fit: (recipe: Step, data: Dataset) => Promise<FittedStep>;
  /** Runs independent fits on the run's executor. */
  readonly run: (data: Dataset, tasks: readonly Task[]) => Promise<TaskResult[]>;
}

/** The size of the data that a plan is made for. */
export interface Shape {
  readonly rows: number;
  readonly columns: number;
}

/** All that makes a kind of step. */
export interface StepDefinition<Options = unknown, State = unknown> {
  readonly applier: Applier<State>;
  /** Whether `fit` looks at the outcome. Steps given in the options are asked too. */
  readonly usesOutcome: boolean;
  /** Learns from the training rows. The state is JSON, typed arrays and fitted steps. */
  fit(data: Dataset, options: Options, context: FitContext): State | Promise<State>;
  /** How many models `fit` will train, for progress. Default 1 for a model, and 0 otherwise. */
  plan?(options: Options, shape: Shape): number;
}

/** A recipe: an immutable description of something to fit. `Summary` types what the fitted model's `step` returns. */
export interface Step<
  StepRole extends Role = Role,
  Summary extends { readonly kind: string } = { readonly kind: string },
> {
  readonly kind: string;
  readonly role: StepRole;
  readonly options: object;
  /** Not enumerable, so that a recipe prints and serialises as plain data. */
  readonly definition: StepDefinition;
  /** Never present: it only carries the type. */
  readonly summary?: Summary;
}

/** A step that transforms a table. */
export type TransformStep<Kind extends string = string, State = Record<string, unknown>> = Step<
  'transform',
  Learnt<Kind, State>
>;

/** A step that predicts. */
export type ModelStep<Kind extends string = string, State = Record<string, unknown>> = Step<
  'model',
  Learnt<Kind, State>
>;

/** What the steps of a recipe learn. */
export type SummaryOf<Recipe> = Recipe extends Step<Role, infer Summary> ? Summary : never;

/** A recipe from its definition and checked options. */
export function makeStep<StepRole extends Role, Options extends object, Summary extends { readonly kind: string }>(
  role: StepRole,
  definition: StepDefinition<Options, unknown>,
  options: Options,
): Step<StepRole, Summary> {
  const step = { kind: definition.applier.kind, role, options: Object.freeze(options) };
  return Object.freeze(Object.defineProperty(step, 'definition', { value: definition })) as unknown as Step<
    StepRole,
    Summary
  >;
}

/** Whether a value is a recipe. */
export function isStep(value: unknown): value is Step {
  return (
    typeof value === 'object' && value !== null && Object.hasOwn(value, 'definition') && Object.hasOwn(value, 'role')
  );
}

/** The rule for an option that must be a recipe. */
export function aStep(): Rule {
  return { allowed: 'a step, such as impute() or mlp()', test: (value) => isStep(value) && Boolean(value.definition) };
}

/** The rule for an option that must be a recipe that predicts. */
export function aModel(): Rule {
  return {
    allowed: 'a recipe that ends in a model, such as mlp() or pipeline(impute(), mlp())',
    test: (value) => aStep().test(value) && (value as Step).role === 'model',
  };
}

/** A recipe and every recipe in its options, to any depth. */
export function stepsWithin(recipe: Step): Step[] {
  return [recipe, ...Object.values(recipe.options).flat().filter(isStep).flatMap(stepsWithin)];
}

/** How many models fitting a recipe is expected to train. */
export function plannedFits(recipe: Step, shape: Shape): number {
  return recipe.definition.plan?.(recipe.options, shape) ?? Number(recipe.role === 'model');
}

/** The size of a data set. */
export function shapeOf({ table }: Dataset): Shape {
  return { rows: table.rowCount, columns: table.names.length };
}
