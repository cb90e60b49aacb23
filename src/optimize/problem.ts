/** A smooth function to minimise. */
export interface Problem {
  /** Returns the value at a point, and writes the gradient there. */
  evaluate(point: Float64Array, gradient: Float64Array): number;
  /** For Levenberg-Marquardt: the function as summed squared residuals / divisor, plus half of penalty x point². */
  readonly leastSquares?: {
    readonly residualCount: number;
    /** Default: the count of residuals. */
    readonly divisor?: number;
    readonly penalty: Float64Array;
    /** Writes the residuals' derivatives, a column for each coordinate, `stride` numbers apart. */
    jacobian(point: Float64Array, out: Float64Array, stride: number): void;
  };
}

/** The settings that some trainers take. */
export interface TrainerSettings {
  readonly learningRate?: number;
  readonly momentum?: number;
}

/** Where a trainer stands. */
export interface Epoch {
  readonly value: number;
  readonly gradient: Float64Array;
  /** No step could lower the value: this is a minimum as far as doubles can tell. */
  readonly stuck?: boolean;
}

/** Moves `point` in place, without end. It yields once before the first epoch, and then after each. */
export type Trainer = (problem: Problem, point: Float64Array, settings: TrainerSettings) => Generator<Epoch, never>;

/** `count` zeroed vectors as long as the point. */
export function vectorsLike(point: Float64Array, count: number): Float64Array[] {
  const all = new Float64Array(count * point.length);
  return Array.from({ length: count }, (_, i) => all.subarray(i * point.length, (i + 1) * point.length));
}

/** Writes factor x vector into `out`. */
export function setScaled(out: Float64Array, factor: number, vector: Float64Array): void {
  for (let i = 0; i < out.length; i++) out[i] = factor * vector[i];
}
