import type { BuiltInState } from '../catalog/appliers.js';
import type { Warning } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import type { Seed } from '../core/random.js';
import type { Labels } from '../core/target.js';
import type { Model } from '../recipe/model.js';
import type { Step } from '../recipe/step.js';
import type { Differences } from '../validate/compare.js';
import { aValidation } from '../validate/performance.js';
import type { Validation } from '../validate/validation.js';

/** Who and what a study was made from. */
export interface StudyData {
  readonly outcomeName: string | undefined;
  readonly labels: Labels;
  /** The rows that were used, by class, and those left out for having no outcome. */
  readonly used: number;
  readonly positives: number;
  readonly negatives: number;
  readonly leftOut: number;
  /** How many groups were kept whole in the folds, if there were any. */
  readonly groups: number | undefined;
  readonly features: number;
  /** The share of the features' cells that are missing. */
  readonly missingShare: number;
}

/** How the rows were split. */
export interface StudyFolds {
  readonly scheme: 'stratified' | 'holdOut' | 'leaveOneOut' | 'given';
  /** The test sets in each repeat. */
  readonly count: number;
  readonly repeats: number;
  /** For `holdOut`, the share that was asked for. */
  readonly holdOut?: number;
}

/** A model, how well it can be expected to do, and what is wrong with the study. */
export interface Study {
  /** The recipe, fitted on all the rows. */
  readonly model: Model<BuiltInState>;
  readonly recipe: Step;
  /** The same recipe, cross-validated with all of its choices made inside the folds. */
  readonly validation: Validation;
  /** Ridge logistic regression, on the same folds. */
  readonly baseline: Validation;
  readonly baselineRecipe: Step;
  /** The recipe's figures less the baseline's, with paired intervals. */
  readonly gain: Differences;
  /** The audit of the data and the results, and what the steps noticed. */
  readonly warnings: readonly Warning[];
  readonly data: StudyData;
  readonly folds: StudyFolds;
  readonly seed: Seed;
  /** The prevalence that was stated for the predictive values, if one was. */
  readonly prevalence: number | undefined;
  /** The version of dxlearn. */
  readonly version: string;
}

/** The rule for an argument that must be a study. */
export function aStudy(): Rule {
  return {
    allowed: 'the result of runStudy, and no copy of it from JSON',
    test: (value) => aValidation().test((value as Study | undefined)?.baseline),
  };
}
