// One fit that moves down the lasso's path, each penalty starting from the last one's solution.
import { pause, pauseIsDue } from '../../../core/pause.js';
import type { Descent } from './coordinate-descent.js';
import type { Likelihood } from './likelihood.js';

/** How closely a fit is solved, as shares of the loss with no columns. */
export interface Precision {
  /** It has settled when no weight's change, squared and times its curvature, is above this. */
  readonly change: number;
  /** Or when a round of steps, solved to `change`, gains less than this. */
  readonly gain: number;
}

const MOST_ROUNDS = 1000;
const MOST_HALVINGS = 30;

/** A lasso fit. Each linear predictor takes a Newton step in turn, solved by coordinate descent. */
export class LassoPath {
  /** Each predictor's intercept, and then its weights. */
  readonly weights: Float64Array[];
  /** The rows' linear predictors. */
  readonly linear: Float64Array;
  /** The negative log likelihood. */
  loss: number;
  /** The penalty of the present solution. It starts at the least that leaves every weight 0. */
  lasso = 0;
  private readonly descent: Descent;
  private readonly likelihood: Likelihood;
  private readonly slope: Float64Array;
  private readonly curvature: Float64Array;
  private readonly gradients: Float64Array[];
  private readonly nullLoss: number;

  /** Starts from the intercepts alone. */
  constructor(descent: Descent, likelihood: Likelihood, rowCount: number) {
    const { units } = descent;
    this.descent = descent;
    this.likelihood = likelihood;
    this.weights = likelihood.nullIntercepts.map((intercept, m) =>
      new Float64Array(m < likelihood.sloped ? units.length : 1).fill(intercept, 0, 1),
    );
    this.gradients = this.weights.slice(0, likelihood.sloped).map(() => new Float64Array(units.length));
    this.linear = new Float64Array(likelihood.predictors * rowCount);
    this.slope = new Float64Array(this.linear.length);
    this.curvature = new Float64Array(this.linear.length);
    for (const [m, weights] of this.weights.entries()) this.part(this.linear, m).fill(weights[0]);
    this.loss = likelihood.evaluate(this.linear, this.slope);
    this.nullLoss = this.loss;
    this.project();
    for (const gradient of this.gradients)
      for (let j = 1; j < units.length; j++) this.lasso = Math.max(this.lasso, Math.abs(gradient[j]) / units[j]);
  }

  /** Solves for a smaller penalty, and says whether it converged. */
  async moveTo(lasso: number, { change, gain }: Precision, signal?: AbortSignal): Promise<boolean> {
    // The strong rule (Tibshirani et al. 2012) guesses which columns can enter. All are checked at the end.
    let lists = this.columnsAbove(2 * lasso - this.lasso);
    this.lasso = lasso;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (pauseIsDue()) await pause(signal);
      let changed = 0;
      let gained = 0;
      for (let m = 0; m < lists.length; m++) {
        const step = this.step(m, lists[m], change * this.nullLoss);
        changed = Math.max(changed, step.changed);
        gained += step.gained;
      }
      if (changed > change * this.nullLoss && gained > gain * this.nullLoss) continue;
      this.project();
      const before = lists;
      lists = this.columnsAbove(lasso).map((list, m) => [...new Set([...before[m], ...list])]);
      if (lists.every((list, m) => list.length === before[m].length)) return true;
    }
    return false;
  }

  private part(values: Float64Array, m: number): Float64Array {
    const rowCount = values.length / this.weights.length;
    return values.subarray(m * rowCount, (m + 1) * rowCount);
  }

  private project(): void {
    for (const [m, gradient] of this.gradients.entries()) this.descent.project(this.part(this.slope, m), gradient);
  }

  // For each predictor: the intercept, the columns with a weight, and those whose gradient passes a penalty.
  private columnsAbove(lasso: number): number[][] {
    const { units } = this.descent;
    return this.weights.map((weights, m) => {
      const gradient = this.gradients[m];
      const list = [0];
      for (let j = 1; j < weights.length; j++)
        if (weights[j] !== 0 || Math.abs(gradient[j]) > lasso * units[j]) list.push(j);
      return list;
    });
  }

  private objective(list: readonly number[], weights: Float64Array): number {
    const { units, ridges } = this.descent;
    let total = this.loss;
    for (const j of list) total += Math.abs(weights[j]) * units[j] * this.lasso + (ridges[j] * weights[j] ** 2) / 2;
    return total;
  }

  private step(m: number, list: readonly number[], tolerance: number): { changed: number; gained: number } {
    const { descent, likelihood } = this;
    const weights = this.weights[m];
    const old = list.map((j) => weights[j]);
    const before = this.objective(list, weights);
    const curvature = this.part(this.curvature.fill(0), m).fill(1);
    likelihood.curve(this.curvature);
    const changed = descent.minimise(
      list,
      weights,
      { slope: this.part(this.slope, m), curvature },
      this.lasso,
      tolerance,
    );
    for (let halvings = 0; ; halvings++) {
      descent.multiply(list, weights, this.part(this.linear, m));
      this.loss = likelihood.evaluate(this.linear, this.slope);
      const gained = before - this.objective(list, weights);
      if (gained >= -1e-12 * before || halvings > MOST_HALVINGS) return { changed, gained };
      for (const [k, j] of list.entries()) weights[j] = halvings < MOST_HALVINGS ? (weights[j] + old[k]) / 2 : old[k];
    }
  }
}
