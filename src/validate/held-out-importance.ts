// Importance from fold models that are already fitted, at a small part of what fitting them cost.
import { dropMissing, mean, sum } from '../core/arrays.js';
import { countBelow } from '../core/quantile.js';
import { type Scores, scoreWidth } from '../core/scores.js';
import type { Dataset } from '../data/dataset.js';
import { codesOf } from '../data/levels.js';
import type { Table } from '../data/table.js';
import { oneAgainstRest } from '../metrics/held-out.js';
import type { FittedStep } from '../recipe/applier.js';
import { needsOf } from '../recipe/fitted.js';
import type { Run } from '../recipe/run.js';
import type { TaskResult } from '../recipe/step.js';
import { type Importance, shuffleColumns } from './permutation-importance.js';
import type { PlannedFold } from './resampling.js';

// Each repeat of the validation pays for this many passes of the fitted models over the rows.
const PASSES_PER_REPEAT = 30;
const MOST_COLUMNS = 100;
const MOST_SHUFFLES = 5;
const BINS = 4;

// Each row's level, or its quarter of a measurement. Missing is -1.
function binsOf(table: Table, position: number): ArrayLike<number> {
  if (table.blockAt(position).kind !== 'numeric') return codesOf(table, position).codes;
  const values = table.readNumbers(position, new Float64Array(table.rowCount));
  const sorted = dropMissing(values.slice()).sort();
  const below = (value: number): number => Math.floor((BINS * countBelow(sorted, value)) / sorted.length);
  // Ties at the top would otherwise share a bin with those just under them, as a rare 0 does with the 1s.
  return values.map((value) =>
    Number.isNaN(value) ? -1 : value === sorted.at(-1) && value === sorted.at(-2) ? BINS : below(value),
  );
}

// How much of the variation in some centred scores lies between bins, beyond what chance would put there.
function explainedBy(bins: ArrayLike<number>, scores: Float64Array): number {
  const totals: number[] = [];
  const counts: number[] = [];
  for (let i = 0; i < scores.length; i++) {
    totals[bins[i] + 1] = (totals[bins[i] + 1] ?? 0) + scores[i];
    counts[bins[i] + 1] = (counts[bins[i] + 1] ?? 0) + 1;
  }
  const byChance = mean(scores.map((score) => score ** 2));
  return counts.reduce((total, count, bin) => total + totals[bin] ** 2 / count - byChance, byChance);
}

// Each row's mean score from the models that trained on it. Held-out scores of a wide model follow no one column.
function meanTrainingScores(data: Dataset, plan: readonly PlannedFold[], results: readonly TaskResult[]): Scores {
  const width = scoreWidth(data);
  const totals = new Float64Array(data.rowCount * width);
  const counts = new Float64Array(totals.length);
  plan.forEach(({ train }, fold) => {
    results[fold].training.forEach((score, at) => {
      const cell = train[Math.floor(at / width)] * width + (at % width);
      totals[cell] += score;
      counts[cell]++;
    });
  });
  return totals.map((total, cell) => (counts[cell] > 0 ? total / counts[cell] : 1 / data.classes.length));
}

// Of many columns, those that the models' predictions follow most closely, in the most folds.
function leadingColumns(data: Dataset, plan: readonly PlannedFold[], results: readonly TaskResult[], most: number) {
  const folds = new Map<string, number>();
  for (const { fitted } of results)
    for (const name of needsOf(fitted as FittedStep)) folds.set(name, (folds.get(name) ?? 0) + 1);
  const names = [...folds.keys()];
  if (names.length <= most) return names;
  const table = data.table.select(names);
  const centred = oneAgainstRest(data, meanTrainingScores(data, plan, results)).map(({ probability }) => {
    const center = mean(probability);
    return probability.map((value) => value - center);
  });
  const strengths = names.map((name, position) => {
    const bins = binsOf(table, position);
    return (folds.get(name) as number) * sum(centred.map((scores) => explainedBy(bins, scores)));
  });
  const order = [...names.keys()].sort((a, b) => strengths[b] - strengths[a]);
  return order.slice(0, most).map((index) => names[index]);
}

/**
 * The rise in held-out log loss when a column is shuffled, from the first repeat's fitted models. Where they use more
 * columns than can be afforded, it is worked out for the leading ones.
 */
export function heldOutImportance(
  data: Dataset,
  plan: readonly PlannedFold[],
  results: readonly TaskResult[],
  run: Pick<Run, 'seed' | 'signal'>,
): Promise<Importance> {
  const first = plan.filter(({ repeat }) => repeat === 0);
  const ofFirst = results.slice(0, first.length);
  const passes = (PASSES_PER_REPEAT * plan.length) / first.length;
  const columns = leadingColumns(data, first, ofFirst, Math.min(MOST_COLUMNS, passes));
  const shuffles = Math.min(MOST_SHUFFLES, Math.floor(passes / columns.length));
  return shuffleColumns(data, first, ofFirst, { metric: 'logLoss', columns, shuffles }, run);
}
