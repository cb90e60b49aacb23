import { indexOfMax, sum } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { checkOption, checkOptions, wholeNumber } from '../../../core/options.js';
import type { Table } from '../../../data/table.js';
import type { FittedStep } from '../../../recipe/applier.js';
import { applyFitted, flattenFitted, innerOf, QUIETLY } from '../../../recipe/fitted.js';
import { conformInputs, type Patients } from '../../../recipe/inputs.js';
import { aFittedRecipe, type Model } from '../../../recipe/model.js';
import { type Design, scaledDesign } from '../design.js';
import { type GrnnRows, rateOf, valuesOf, visitDistances } from './distances.js';
import { type GrnnState, grnnApplier } from './grnn-apply.js';

/** One training row's part in a prediction. */
export interface Influence {
  /** Its index in the training data. */
  readonly row: number;
  /** Its share of all the weight. */
  readonly share: number;
  /** How far it is from the query, in the inputs as the network sees them. */
  readonly distance: number;
  /** Its outcome. For a class, that is its index among the model's classes. */
  readonly outcome: number;
}

/** Options of `influentialRows`. */
export interface InfluentialRowsOptions {
  /** How many training rows to name for each query. Default 5. */
  count?: number;
}

/** For each query, the training rows that weigh most, heaviest first. */
export function heaviestRows(
  model: GrnnRows & Pick<GrnnState, 'rows' | 'spread'>,
  queries: Design,
  options: InfluentialRowsOptions,
): Influence[][] {
  const { count = 5 } = checkOptions('influentialRows', options, { count: wholeNumber(1) });
  const { rows, targets, weights } = model;
  const rate = rateOf(model.spread);
  const found: Influence[][] = [];
  visitDistances(model, valuesOf(queries), Infinity, (line) => {
    const nearest = line.reduce((a, b) => Math.min(a, b));
    // Ranked as logarithms, since the weights of a narrow kernel underflow.
    const logWeights = weights.map((weight, i) =>
      Math.max(-Number.MAX_VALUE, Math.log(weight) - rate * (line[i] - nearest)),
    );
    const total = sum(logWeights.map(Math.exp));
    const takeHeaviest = (): Influence => {
      const i = indexOfMax(logWeights);
      const share = Math.exp(logWeights[i]) / total;
      logWeights[i] = -Infinity;
      return { row: rows[i], share, distance: Math.sqrt(line[i]), outcome: targets[i] };
    };
    found.push(Array.from({ length: Math.min(count, rows.length) }, takeHeaviest));
  });
  return found;
}

const holdsGrnn = (fitted: FittedStep): boolean => flattenFitted(fitted).some(({ kind }) => kind === grnnApplier.kind);

function reachGrnn(fitted: FittedStep, table: Table): [GrnnState, Table] {
  if (fitted.kind === grnnApplier.kind) return [fitted.state as GrnnState, table];
  const inner = innerOf(fitted);
  const index = inner.findIndex(holdsGrnn);
  const before = fitted.applier.sequential ? inner.slice(0, index) : [];
  return reachGrnn(
    inner[index],
    before.reduce((input, step) => applyFitted(step, input, QUIETLY), table),
  );
}

/** For each patient, the training rows that weigh most in the prediction of a model's (first) `grnn` step. */
export function influentialRows(model: Model, patients: Patients, options: InfluentialRowsOptions = {}): Influence[][] {
  checkOption('influentialRows', 'model', model, aFittedRecipe());
  const { fitted, inputs } = model.parts;
  if (!holdsGrnn(fitted)) {
    throw new DxError('NO_SUCH_STEP', 'influentialRows needs a model with a grnn step: no other remembers its rows.');
  }
  const [state, table] = reachGrnn(fitted, conformInputs(inputs, patients));
  return heaviestRows(state, scaledDesign('grnn', table, state), options);
}
