import { aString, listOf, type Rules } from '../core/options.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { aModel, type Step } from '../recipe/step.js';
import { type CrossValidateOptions, crossValidateRules } from '../validate/cross-validate.js';
import { aThresholdRule, type ThresholdRule } from './threshold.js';

/** Options of `runStudy`. By default it takes five folds, repeated until about 1000 rows have been tested, at most five times. */
export interface RunStudyOptions extends CrossValidateOptions {
  /** Your own candidates, in place of the default. Several are chosen among inside the folds. */
  recipes?: readonly Step[];
  /**
   * The probability from which a patient is called positive, or the options of `decisionThreshold`. Default: the
   * threshold that your recipe sets, or else the share of positives in the training rows.
   */
  threshold?: ThresholdRule;
  /** The columns that are in use today. The study says what its model adds to a regression on them. */
  comparator?: readonly string[];
  /** Columns by whose levels the figures are also given. They need not be features. */
  subgroups?: readonly string[];
  /** The column that names each row's site. Each is then also predicted from the others. It need not be a feature. */
  sites?: string;
  /** Patients from elsewhere, on whom the final model is scored. */
  external?: Dataset;
}

/** The rules of the options of `runStudy`. */
export function studyRules(): Rules<RunStudyOptions> {
  return {
    recipes: listOf(aModel(), 1),
    threshold: aThresholdRule(),
    comparator: listOf(aString(), 1),
    subgroups: listOf(aString(), 1),
    sites: aString(),
    external: aDataset(),
    ...crossValidateRules(),
  };
}
