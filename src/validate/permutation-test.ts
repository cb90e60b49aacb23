import { gather } from '../core/arrays.js';
import { distinctWarnings, type Warning } from '../core/errors.js';
import { checkOption, checkOptions, wholeNumber } from '../core/options.js';
import { createRandom, DEFAULT_SEED, deriveSeed, type Seed } from '../core/random.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { aSearchMetric, METRICS, type SearchMetric } from '../metrics/metric.js';
import { runTasks } from '../recipe/engine.js';
import { type Fold, type Unit, unitsOf } from '../recipe/folds.js';
import { type Run, startRun } from '../recipe/run.js';
import { aModel, checkRecipeTarget, plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { type FoldAudit, prepareFolds, type ResamplingOptions, resamplingRules } from './cross-validate.js';
import { permuteOutcome } from './permute-outcome.js';
import { isFixedScheme, planFolds } from './resampling.js';

/** Options of `permutationTest`. */
export interface PermutationTestOptions extends ResamplingOptions {
  /** Default 199. The least p-value is 1 / (permutations + 1). */
  permutations?: number;
  /** Default `auc`. */
  metric?: SearchMetric;
}

/** Whether a recipe does better than it would if the features said nothing of the outcome. */
export interface PermutationTest {
  /** One-sided, and never 0: the real outcomes count as one of the permutations. */
  readonly pValue: number;
  readonly metric: SearchMetric;
  /** The figure that `crossValidate` gives with the same options. */
  readonly observed: number;
  /** The figure under each permutation. */
  readonly permuted: Float64Array;
  readonly warnings: readonly Warning[];
}

interface Trial {
  readonly outcome: Float64Array;
  readonly plan: readonly Fold[];
  readonly seed: Seed;
}

const OWNER = 'permutationTest';
// Enough to keep workers busy, without holding every permutation's folds at once.
const TASKS_AT_ONCE = 200;
// Equal figures may be summed in another order, and a tie must count against the recipe.
const ROUNDING = 1e-12;

function drawTrial(
  data: Dataset,
  units: readonly Unit[],
  real: Trial,
  index: number,
  options: ResamplingOptions,
): Trial {
  const seed = deriveSeed(real.seed, 'permutation', index);
  const random = createRandom(seed);
  for (;;) {
    const outcome = permuteOutcome(data.outcome, units, random);
    // The real folds were stratified by the real outcomes, so each permutation's must be by its own.
    if (!isFixedScheme(options.folds)) {
      const shuffled = datasetFromParts({ ...data, outcome });
      return { outcome, seed, plan: planFolds(OWNER, shuffled, options.folds, options.repeats ?? 1, seed) };
    }
    // Fixed folds take only permutations that leave every training part every class, as the real outcomes do.
    if (real.plan.every(({ train }) => new Set(gather(outcome, train)).size === data.classes.length))
      return { ...real, outcome, seed };
  }
}

async function scoreTrials(recipe: Step, data: Dataset, trials: readonly Trial[], metric: SearchMetric, run: Run) {
  const tasks = trials.flatMap(({ outcome, plan, seed }) =>
    plan.map(({ train, test }, index) => ({ recipe, outcome, train, test, seed: deriveSeed(seed, 'fold', index) })),
  );
  const remaining = await runTasks(data, tasks, run);
  const warnings = remaining.flatMap((result) => result.warnings);
  const scores = trials.map(({ outcome, plan }) => {
    const rows = testRowsOf({ ...data, outcome }, plan);
    return METRICS[metric].figure(heldOutOf(rows, remaining.splice(0, plan.length))).estimate;
  });
  return { scores, warnings };
}

/** `permutationTest`, with the audit that the folds must pass. */
export async function permutationTestWith(
  audit: FoldAudit,
  recipe: Step,
  data: Dataset,
  options: PermutationTestOptions,
): Promise<PermutationTest> {
  checkOption(OWNER, 'recipe', recipe, aModel());
  const rules = { permutations: wholeNumber(1), metric: aSearchMetric(), ...resamplingRules() };
  const { permutations = 199, metric = 'auc', seed = DEFAULT_SEED } = checkOptions(OWNER, options, rules);
  const { plan, warnings, warn } = prepareFolds(OWNER, data, options, audit);
  checkRecipeTarget(recipe, data);
  METRICS[metric].checkFolds?.(OWNER, testRowsOf(data, plan));
  const run = startRun(options, (permutations + 1) * plan.length * plannedFits(recipe, shapeOf(data)), warn);

  const real = { outcome: data.outcome, plan, seed };
  const {
    scores: [observed],
    warnings: noticed,
  } = await scoreTrials(recipe, data, [real], metric, run);
  const units = unitsOf(data);
  const permuted = new Float64Array(permutations);
  const batch = Math.ceil(TASKS_AT_ONCE / plan.length);
  for (let start = 0; start < permutations; start += batch) {
    const length = Math.min(batch, permutations - start);
    const trials = Array.from({ length }, (_, i) => drawTrial(data, units, real, start + i, options));
    permuted.set((await scoreTrials(recipe, data, trials, metric, run)).scores, start);
  }
  const beaten = permuted.filter((score) => METRICS[metric].direction * (observed - score) > ROUNDING).length;
  return {
    pValue: (1 + permutations - beaten) / (1 + permutations),
    metric,
    observed,
    permuted,
    warnings: distinctWarnings([...warnings, ...data.warnings, ...noticed]),
  };
}
