import type { BuiltInState } from '../catalog/appliers.js';
import type { Warning } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import type { Seed } from '../core/random.js';
import type { Table } from '../data/table.js';
import type { Model } from '../recipe/model.js';
import type { Step } from '../recipe/step.js';
import type { DecisionThresholdOptions } from '../steps/decide/decision-threshold.js';
import type { Differences } from '../validate/compare.js';
import { aValidation, type Performance } from '../validate/performance.js';
import type { Importance } from '../validate/permutation-importance.js';
import type { Subgroup } from '../validate/subgroups.js';
import type { Validation } from '../validate/validation.js';
import type { Comparator } from './added-value.js';
import type { StudySampleSize } from './enough-rows.js';
import type { Marker } from './markers.js';
import type { SiteResult } from './sites.js';
import type { StudyCalls } from './study-calls.js';
import type { StudyData } from './study-data.js';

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
  /** How much the held-out log loss rises when each feature is shuffled, greatest first. Of many, the leading ones. */
  readonly importance: Importance['columns'];
  /** The densities and effect curves of the first few of those. */
  readonly markers: readonly Marker[];
  /** The regression on the columns of the option `comparator`, on the same folds. */
  readonly comparator?: Comparator;
  /** The recipe's figures less that regression's, with paired intervals. */
  readonly addedValue?: Differences;
  /** The validation's figures at each level of the columns of the option `subgroups`. */
  readonly subgroups?: readonly Subgroup[];
  /** The recipe's figures at each site of the option `sites`, when it is fitted on the others. */
  readonly sites?: readonly SiteResult[];
  /** The final model's figures on the data set of the option `external`. */
  readonly external?: Performance;
  /** How many patients a regression on these features needs. It is for two classes. */
  readonly sampleSize?: StudySampleSize;
  /** The audit of the data and the results, and what the steps noticed. */
  readonly warnings: readonly Warning[];
  readonly data: StudyData;
  /** Table 1, as `describeData` gives it. Of a wide table, it has the leading features. */
  readonly description: Table;
  readonly folds: StudyFolds;
  /** How the threshold was set. Absent on three or more classes, and where the recipe has a way of its own. */
  readonly thresholdRule?: DecisionThresholdOptions;
  /** The options that `dataset` and `runStudy` were given. */
  readonly calls: StudyCalls;
  readonly seed: Seed;
  /** The prevalence that was stated for the predictive values and the model's `risk`, if one was. */
  readonly prevalence: number | undefined;
  /** The version of dxlearn. */
  readonly version: string;
}

/** The rule for an argument that must be a study. */
export function aStudy(): Rule {
  return {
    allowed: 'the result of runStudy or loadStudy',
    test: (value) => aValidation().test((value as Study | undefined)?.baseline),
  };
}
