// All that a study decides, and all that it can refuse, before it fits anything.
import { auditFolds } from '../audit/audit-folds.js';
import { groupRows } from '../audit/group-rows.js';
import { collectWarnings, DxError, type Warn, type Warning } from '../core/errors.js';
import { show } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import type { Table } from '../data/table.js';
import { QUIETLY } from '../recipe/fitted.js';
import { mostFolds } from '../recipe/folds.js';
import { shareRows } from '../recipe/leakage.js';
import { prepareFolds } from '../validate/cross-validate.js';
import { matchClasses } from '../validate/match-classes.js';
import { checkPrevalence } from '../validate/performance.js';
import type { Folds, PlannedFold } from '../validate/resampling.js';
import { comparatorFor, type Reference } from './added-value.js';
import { candidatesFor } from './candidates.js';
import { planSites, type SiteFold } from './sites.js';
import type { StudyFolds } from './study.js';
import type { RunStudyOptions } from './study-options.js';
import { type Thresholded, withThreshold } from './threshold.js';

/** What a study will fit, and to which rows. */
export interface StudyPlan extends Thresholded {
  /** The data, with the rows that must share a fold grouped. */
  readonly data: Dataset;
  readonly plan: readonly PlannedFold[];
  readonly folds: StudyFolds;
  readonly baseline: Reference;
  /** Whether there are too few rows for anything but the baseline. */
  readonly isBaseline: boolean;
  readonly comparator?: Reference;
  readonly sites?: readonly SiteFold[];
  readonly subgroups?: Table;
  readonly warnings: readonly Warning[];
  readonly warn: Warn;
}

const OWNER = 'runStudy';
const ROWS_TO_TEST = 1000;
const MOST_REPEATS = 5;

function schemeOf(folds: Folds | undefined): Pick<StudyFolds, 'scheme' | 'holdOut'> {
  if (typeof folds === 'object')
    return 'holdOut' in folds ? { scheme: 'holdOut', holdOut: folds.holdOut } : { scheme: 'given' };
  return { scheme: folds === 'leaveOneOut' ? folds : 'stratified' };
}

// With a few rows of a class to spare, every training set can be split again.
function allowsInnerFolds(data: Dataset, plan: readonly PlannedFold[]): boolean {
  const units = mostFolds(data);
  return plan.every(({ train }) => units - (data.rowCount - train.length) >= 3 || mostFolds(data.take(train)) >= 3);
}

function subgroupColumns(data: Dataset, names: readonly string[]): Table {
  const table = columnsOf(data, names);
  const column = names.find((name) => name === data.outcomeName || ['text', 'mixed'].includes(table.kind(name)));
  if (column === undefined) return table;
  const fault = column === data.outcomeName ? 'is the outcome' : 'holds neither numbers nor categories';
  throw new DxError('BAD_OPTION', `${OWNER}: column ${show(column)} ${fault}, so take it out of "subgroups".`, {
    column,
    option: 'subgroups',
  });
}

function checkExternal(data: Dataset, { external, allowLeakage }: RunStudyOptions): void {
  if (!external) return;
  matchClasses(`${OWNER}: "external"`, data, external, QUIETLY.warn);
  if (allowLeakage || !shareRows(data.table.parts.lineage, external.table.parts.lineage)) return;
  throw new DxError('LEAKAGE', `${OWNER}: "external" has rows that the study learns from. Give other patients.`, {
    option: 'external',
  });
}

/** Groups the rows, draws the folds and picks the recipes. The options must have been checked. */
export async function planStudy(given: Dataset, options: RunStudyOptions): Promise<StudyPlan> {
  checkPrevalence(OWNER, given, options.prevalence);
  checkExternal(given, options);
  const subgroups = options.subgroups && subgroupColumns(given, options.subgroups);
  const scheme = schemeOf(options.folds);
  const grouping = collectWarnings();
  // Folds that the user drew are theirs to keep; relatives across them are warned of.
  const data = scheme.scheme === 'given' ? given : await groupRows(given, grouping.warn, options.signal);
  const {
    repeats = scheme.scheme === 'stratified' ? Math.min(MOST_REPEATS, Math.ceil(ROWS_TO_TEST / data.rowCount)) : 1,
  } = options;
  const { plan, warnings, warn } = prepareFolds(OWNER, data, { ...options, repeats }, auditFolds);
  warnings.push(...grouping.warnings);
  const sites = options.sites === undefined ? undefined : planSites(OWNER, data, options.sites);
  const candidates = candidatesFor(data.table, allowsInnerFolds(data, [...plan, ...(sites ?? [])]));
  const thresholded = withThreshold(OWNER, options.recipes ?? [candidates.recipe], data, options.threshold);
  return {
    ...thresholded,
    data,
    plan,
    folds: { ...scheme, count: plan.length / repeats, repeats },
    baseline: { recipe: thresholded.alike(candidates.baseline), data },
    isBaseline: !options.recipes && candidates.recipe === candidates.baseline,
    comparator: options.comparator && comparatorFor(OWNER, data, options.comparator, thresholded.alike),
    sites,
    subgroups,
    warnings,
    warn,
  };
}
