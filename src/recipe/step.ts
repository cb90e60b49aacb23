import type { Warn, Warning } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import type { Random, Seed } from '../core/random.js';
import type { Scores } from '../core/scores.js';
import { ALL_TARGETS, type Classes, checkTarget, type TargetKind } from '../core/target.js';
import type { Dataset } from '../data/dataset.js';
import type { Applier, FittedStep, StepState } from './applier.js';
import type { Fold } from './folds.js';

/** Whether a step turns a table into another table, or into probabilities. */
export type Role = 'transform' | 'model';

/** One independent piece of work: fit a recipe on some rows, and predict others. Folds, starts and subsets all are. */
export interface Task {
  readonly recipe: Step;
  readonly seed: Seed;
  /** The rows to fit on. Default: all. */
  readonly train?: Int32Array;
  /** The rows to predict. Default: none. */
  readonly test?: Int32Array;
  /** The positions of the columns to use. Default: all. */
  readonly columns?: Int32Array;
  /** Serves in place of the data's outcome, for all rows: a permutation needs no second copy of the data. */
  readonly outcome?: Float64Array;
  /** Also predict the training rows. */
  readonly predictTraining?: boolean;
  /** Also return the fitted recipe. */
  readonly keepFitted?: boolean;
}

/** What a task gives. It depends on the data and the task alone, to the last bit. */
export interface TaskResult {
  /** The probabilities of the test rows; empty if there were none. */
  readonly test: Scores;
  /** The probabilities of the training rows; empty unless asked for. */
  readonly training: Scores;
  /** The probability from which the fitted model calls a row positive. */
  readonly threshold: number;
  /** The columns that the last selector or filter kept, if there was one. */
  readonly selected?: readonly string[];
  readonly fitted?: FittedStep;
  readonly warnings: readonly Warning[];
}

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

/** A choice among recipes by their results on folds. */
export interface Choice<State> {
  readonly recipes: readonly Step[];
  /** The index of the winner, and the step's state once the winner has been fitted. */
  choose(
    data: Dataset,
    folds: readonly Fold[],
    results: readonly TaskResult[][],
  ): { chosen: number; stateWith(model: FittedStep): State };
}

/** How a kind of step learns, and what it declares before it has. */
export interface Learner<Options, State> {
  /** Whether `fit` looks at `data.outcome`. It is how leakage is caught. Steps among the options are asked too. */
  readonly usesOutcome: boolean;
  /** The outcomes it can learn. Default: two classes, or any for a transforming step that ignores the outcome. */
  readonly targets?: readonly TargetKind[] | { kinds(options: Options): readonly TargetKind[] }['kinds'];
  /** What it is, as a phrase for the report's methods, such as "a logarithm of the numeric features". */
  readonly description?: string | { phrase(options: Options): string }['phrase'];
  /** The option that holds the recipes it wraps, if its function takes those as the first argument. */
  readonly wraps?: string;
  /** Learns from the training rows, and returns JSON, typed arrays and results of `context.fit`. */
  fit(data: Dataset, options: Options, context: FitContext): State | Promise<State>;
  /** How many models `fit` will train, for progress. Default 1 for a model, and 0 otherwise. */
  plan?(options: Options, shape: Shape): number;
  /** If all it does is choose a recipe on inner folds: that choice, which a `stack` then makes on its own folds. */
  choice?(options: Options): Choice<State> | undefined;
}

/** All that makes a kind of step. */
export interface StepDefinition<Options = unknown, State = unknown> extends Learner<Options, State> {
  readonly applier: Applier<State>;
}

/** A recipe: an immutable description of something to fit. `States` types what the fitted model's `step` returns. */
export interface Step<
  StepRole extends Role = Role,
  States extends { readonly kind: string } = { readonly kind: string },
> {
  readonly kind: string;
  readonly role: StepRole;
  readonly options: object;
  /** Not enumerable, so that a recipe prints and serialises as plain data. */
  readonly definition: StepDefinition;
  /** Never present: it only carries the type. */
  readonly states?: States;
}

/** A step that transforms a table. */
export type TransformStep<Kind extends string = string, State = Record<string, unknown>> = Step<
  'transform',
  StepState<Kind, State>
>;

/** A step that predicts. */
export type ModelStep<Kind extends string = string, State = Record<string, unknown>> = Step<
  'model',
  StepState<Kind, State>
>;

/** What the steps of a recipe learn. */
export type StatesOf<Recipe> = Recipe extends Step<Role, infer States> ? States : never;

/** A recipe that is not known to end in a transforming step. */
export type Predicting<Recipe extends Step> = Recipe &
  (Recipe['role'] extends 'transform' ? { readonly role: 'must end in a model' } : unknown);

/** A recipe from its definition and checked options. */
export function makeStep(role: Role, definition: StepDefinition, options: object): Step {
  const step = { kind: definition.applier.kind, role, options: Object.freeze(options) };
  return Object.freeze(Object.defineProperty(step, 'definition', { value: definition })) as Step;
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

/** The recipes among a step's options. */
export function recipesAmong(options: object): Step[] {
  return Object.values(options).flat().filter(isStep);
}

/** A recipe and every recipe in its options, to any depth. */
export function stepsWithin(recipe: Step): Step[] {
  return [recipe, ...recipesAmong(recipe.options).flatMap(stepsWithin)];
}

/** The kinds of outcome that a step can learn with its options. */
export function targetsOf({ definition: { targets, usesOutcome }, role, options }: Step): readonly TargetKind[] {
  return typeof targets === 'function'
    ? targets(options)
    : (targets ?? (usesOutcome || role === 'model' ? ['binary'] : ALL_TARGETS));
}

/** Refuses an outcome that a step cannot learn. */
export function checkStepTarget(step: Step, target: Classes): void {
  const dependsOnOptions = typeof step.definition.targets === 'function';
  checkTarget(dependsOnOptions ? `With these options, ${step.kind}` : step.kind, target, targetsOf(step));
}

/** Refuses, before anything is fitted, a recipe with a step that cannot learn this kind of outcome. */
export function checkRecipeTarget(recipe: Step, target: Classes): void {
  for (const step of stepsWithin(recipe)) checkStepTarget(step, target);
}

/** How many models fitting a recipe is expected to train. */
export function plannedFits(recipe: Step, shape: Shape): number {
  return recipe.definition.plan?.(recipe.options, shape) ?? Number(recipe.role === 'model');
}

/** The size of a data set. */
export function shapeOf({ table }: Dataset): Shape {
  return { rows: table.rowCount, columns: table.names.length };
}
