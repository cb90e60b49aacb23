import type { Warning } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import type { Classes } from '../core/target.js';
import { Table } from '../data/table.js';
import type { Confusion } from '../metrics/confusion.js';
import type { Estimate } from '../metrics/estimate.js';
import type { HeldOut } from '../metrics/held-out.js';
import type { MetricName } from './intervals.js';
/** How a model or a recipe did on rows that it had not seen. */
export interface Performance extends Classes {
  /** Over several folds, the area is the mean of their areas; the other figures pool the test rows. */
  readonly metrics: Readonly<Record<MetricName, Estimate>>;
  /** The pooled counts, over all repeats. */
  readonly confusion: Confusion;
  /** The share of positives that `metrics.ppv` and `metrics.npv` are for: the stated one, or else the test rows'. */
  readonly prevalence: number;
  /**
   * A row for each test prediction: `row` (of the data set), `sourceRow` (of the table as it was read), `outcome`, `probability`, `predicted`, and where they
   * apply, `repeat`, `fold` and `group`.
   */
  readonly predictions: Table;
  readonly warnings: readonly Warning[];
}

/** The rule for an argument that must be a validation. */
export function aValidation(): Rule {
  return {
    allowed: 'the result of crossValidate or validateModel',
    test: (value) => (value as Performance)?.predictions instanceof Table && Boolean((value as Performance).metrics),
  };
}

/** The predictions of a validation, as its figures were worked out from them. */
export function readHeldOut({ predictions, classes, ordered }: Performance): HeldOut {
  const optional = (name: string) => (predictions.has(name) ? predictions.numbers(name) : undefined);
  const [row, outcome, probability, predicted] = ['row', 'outcome', 'probability', 'predicted'].map((name) =>
    predictions.numbers(name),
  );
  return {
    classes,
    ordered,
    row,
    outcome,
    probability,
    predicted,
    fold: optional('fold') ?? row.map(() => 0),
    group: optional('group'),
  };
}
