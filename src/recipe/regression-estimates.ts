// What a model may declare of itself, so that its odds ratios, equation and likelihood can be read.

/** What the standard error of any contrast follows from. */
export interface Uncertainty {
  /** A square matrix R, column after column, where R'R is the covariance of the coefficients on the scaled columns. */
  readonly covarianceRoot: Float64Array;
  /** Under separation, the direction in which those coefficients head for infinity. */
  readonly drift?: Float64Array;
}

/** The tests of a fit with no ridge or lasso penalty. The lists are laid out as `coefficients` is. */
export interface WaldTests extends Partial<Uncertainty> {
  /** Standard errors, Wald statistics and two-sided p-values. NaN where there is no estimate, or no honest one. */
  readonly standardErrors: Float64Array;
  readonly z: Float64Array;
  readonly pValues: Float64Array;
  /** How the errors were made: from the likelihood, as a sandwich under weights, or cluster-robust with `group`. */
  readonly errors: 'model' | 'sandwich' | 'cluster';
  /** With fewer than 50 groups, the tests use Student's t with these degrees of freedom. */
  readonly degreesOfFreedom?: number;
  /** A 95% interval reaches this many standard errors each way. */
  readonly criticalValue: number;
}

/** A logistic regression's estimates. */
export interface RegressionEstimates extends Partial<WaldTests> {
  readonly columns: readonly string[];
  /** What each column was multiplied by, and the weights of those scaled columns, one equation's after another's. */
  readonly factor: Float64Array;
  readonly weights: Float64Array;
  /** The intercept on the scaled columns. With more than two classes, one for each equation. */
  readonly bias: number | Float64Array;
  /** Whether the classes are grades with proportional odds, which share one set of weights. */
  readonly ordered?: boolean;
  /**
   * The intercept, then the log odds per unit of each of `columns` as it was given. A column that the earlier ones
   * determine has 0. With more than two classes, one such equation follows another for each class after the first.
   */
  readonly coefficients: Float64Array;
  /** Why there are no p-values, if there are none. */
  readonly noPValues?: string;
  readonly logLik: number;
  /** For a plain fit: the AIC, the count of coefficients that the data determine, and a checksum of the outcomes. */
  readonly aic?: number;
  readonly parameters?: number;
  readonly outcomeChecksum?: number;
  /** The positions in `columns` of those that the earlier ones determine. */
  readonly aliased?: Int32Array;
  /** The columns split the classes, so a plain fit has no finite estimate. */
  readonly separated: boolean;
  /** Whether Firth's correction was made. */
  readonly firth?: boolean;
}
