// Internal-external validation (Steyerberg and Harrell, 2016): each site is predicted from the others.
import { gatherIntegers, indicesWhere } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { DxError } from '../core/errors.js';
import { aShare, aString, checkOption, checkOptions } from '../core/options.js';
import { deriveSeed } from '../core/random.js';
import { show } from '../core/text.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import { codesOf, commonLevels } from '../data/levels.js';
import { patientsOf } from '../data/patients.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { FROZEN_MODEL } from '../metrics/held-out-intervals.js';
import { QUIETLY } from '../recipe/fitted.js';
import { guardLeakage } from '../recipe/leakage.js';
import { type Run, type RunOptions, runRules, startRun } from '../recipe/run.js';
import { aModel, plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { fitFolds } from '../validate/cross-validate.js';
import { estimatesOf } from '../validate/intervals.js';
import type { Metrics } from '../validate/metric-names.js';
import { checkPrevalence } from '../validate/performance.js';
import type { PlannedFold } from '../validate/resampling.js';

/** How a model that was fitted on the other sites did at one. */
export interface SiteResult {
  /** Sites of fewer than five rows, and rows with no site, are together "(other)". */
  readonly site: string;
  readonly rows: number;
  readonly metrics: Metrics;
}

/** Options of `validateSites`. */
export interface ValidateSitesOptions extends RunOptions {
  /** The column that names each row's site. It need not be a feature. */
  sites: string;
  /** The share of positives that the predictive values are for. Default: each site's own. */
  prevalence?: number;
}

/** A site, and the rows that predict it. */
export interface SiteFold extends PlannedFold {
  readonly site: string;
}

const MOST_SITES = 200;

/** A fold for each site. It refuses, before anything is fitted, sites that cannot be left out. */
export function planSites(owner: string, data: Dataset, column: string): SiteFold[] {
  const table = columnsOf(data, [column]);
  const isGroup = data.origin?.().options.group === column;
  const named = commonLevels(table, 0, isGroup ? undefined : patientsOf(data)).map(([level]) => level);
  const refuse = (fault: string): DxError =>
    new DxError('BAD_OPTION', `${owner}: the "sites" column ${show(column)} ${fault}.`, { column, option: 'sites' });
  if (named.length < 2 || named.length > MOST_SITES)
    throw refuse(
      `must name from 2 to ${MOST_SITES} sites of at least ${FEWEST_PATIENTS} rows, but names ${named.length}`,
    );
  const { codes, levels } = codesOf(table, 0);
  const positionOf = new Map(named.map((site, index) => [site, index]));
  const siteOf = codes.map((code) => positionOf.get(levels[code]) ?? named.length);
  const { group } = data;
  return [...named, '(other)'].flatMap((site, index) => {
    const test = indicesWhere(data.rowCount, (row) => siteOf[row] === index);
    if (test.length < FEWEST_PATIENTS) return [];
    // A patient who was seen at two sites must not be learnt at one and tested at the other.
    const tested = new Set(group && gatherIntegers(group, test));
    const train = indicesWhere(data.rowCount, (row) => siteOf[row] !== index && !(group && tested.has(group[row])));
    const absent = data.classes.find((_, label) => !train.some((row) => data.outcome[row] === label));
    if (absent !== undefined)
      throw refuse(
        `leaves no row of the class ${show(absent)} to learn from without ${show(site)}. Leave the option out`,
      );
    return [{ site, train, test, repeat: 0 }];
  });
}

/** Fits and scores the sites' folds, as one part of a larger run. */
export async function validateSitesInRun(
  recipe: Step,
  data: Dataset,
  plan: readonly SiteFold[],
  run: Run,
  prevalence?: number,
): Promise<SiteResult[]> {
  const [results] = await fitFolds([recipe], data, plan, { ...run, seed: deriveSeed(run.seed, 'sites') }, false);
  return plan.map((fold, index) => {
    // Where the site is itself the group, its rows are still separate patients.
    const isOneGroup = new Set(data.group && gatherIntegers(data.group, fold.test)).size === 1;
    const rows = testRowsOf({ ...data, group: isOneGroup ? undefined : data.group }, [fold]);
    const { metrics } = estimatesOf(heldOutOf(rows, [results[index]]), FROZEN_MODEL, prevalence);
    return { site: fold.site, rows: fold.test.length, metrics };
  });
}

/** How a recipe does at each site when it is fitted on the others: the nearest thing to a new hospital. */
export async function validateSites(recipe: Step, data: Dataset, options: ValidateSitesOptions): Promise<SiteResult[]> {
  const owner = 'validateSites';
  checkOption(owner, 'recipe', recipe, aModel());
  checkOption(owner, 'data', data, aDataset());
  const checked = checkOptions(owner, options, { sites: aString(), prevalence: aShare(), ...runRules() });
  checkOption(owner, 'sites', checked.sites, aString());
  checkPrevalence(owner, data, checked.prevalence);
  guardLeakage(owner, data, false, QUIETLY.warn);
  const plan = planSites(owner, data, checked.sites);
  const run = startRun(checked, plan.length * plannedFits(recipe, shapeOf(data)), QUIETLY.warn);
  return validateSitesInRun(recipe, data, plan, run, checked.prevalence);
}
