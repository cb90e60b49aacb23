import { auditFolds } from '../audit/audit-folds.js';
import { sum } from '../core/arrays.js';
import type { Warning } from '../core/errors.js';
import { checkOption, listOf, oneOf, type Rules } from '../core/options.js';
import { checkTarget } from '../core/target.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { type Run, startRun } from '../recipe/run.js';
import { plannedFits, type Step, shapeOf } from '../recipe/step.js';
import {
  type CrossValidateOptions,
  crossValidateRules,
  prepareFolds,
  validateInRun,
} from '../validate/cross-validate.js';
import type { Validation } from '../validate/validation.js';

/** One paper's method on your data, judged both ways. */
export interface Reproduction<Published = unknown, Baseline extends string = string> {
  /** By the paper's own protocol, which flatters. Its warnings say how. */
  readonly published: Validation & Published;
  /** With everything that learns inside the folds. */
  readonly honest: Validation;
  /** The paper's comparisons, on the same folds as `honest`. */
  readonly baselines: Readonly<Record<Baseline, Validation>>;
}

/** The warning that every published protocol carries. `reason` says what it lets the model see. */
export function optimistic(reason: string): Warning {
  return { code: 'LEAKAGE', message: `${reason}, so these figures are optimistic. Do not report them as performance.` };
}

/** What every paper's `reproduce` takes. `folds`, `repeats` and `prevalence` are those of the honest protocol and the baselines. */
export type ReproduceOptions = Omit<CrossValidateOptions, 'allowLeakage'>;

/** The rules of those options. */
export function reproduceRules(): Rules<ReproduceOptions> {
  const { allowLeakage: _, ...rules } = crossValidateRules();
  return rules;
}

/** A paper's own protocol, planned: how many models it will fit, and how to run it. */
export interface PublishedPlan<Published> {
  readonly fits: number;
  run(run: Run): Promise<Validation & Published>;
}

/** What a paper brings to its reproduction. */
export interface Protocols<Published> {
  readonly recipe: Step;
  /** All of them. The option `baselines`, where a paper takes it, names those to run. */
  readonly baselines: Readonly<Record<string, Step>>;
  /** Plans the paper's own protocol, refusing now what cannot work. */
  planPublished(): PublishedPlan<Published>;
}

/** Runs a paper's own protocol, the honest one and the baselines, under one progress total. */
export async function reproduceWith<Published, Baseline extends string>(
  owner: string,
  data: Dataset,
  options: ReproduceOptions & { readonly baselines?: readonly string[] },
  { recipe, baselines, planPublished }: Protocols<Published>,
): Promise<Reproduction<Published, Baseline>> {
  checkOption(owner, 'data', data, aDataset());
  checkTarget(owner, data, ['binary']);
  const names = options.baselines ?? Object.keys(baselines);
  checkOption(owner, 'baselines', names, listOf(oneOf(...Object.keys(baselines))));
  const { plan, warnings, warn } = prepareFolds(owner, data, options, auditFolds);
  const recipes = [recipe, ...names.map((name) => baselines[name])];
  const own = planPublished();
  const fitsPerFold = sum(recipes.map((step) => plannedFits(step, shapeOf(data))));
  const run = startRun(options, own.fits + plan.length * fitsPerFold, warn);
  const published = await own.run(run);
  const [honest, ...others] = await validateInRun(recipes, data, plan, run, warnings, options.prevalence);
  const named = Object.fromEntries(names.map((name, index) => [name, others[index]]));
  return { published, honest, baselines: named as Record<Baseline, Validation> };
}
