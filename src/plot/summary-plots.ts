// Figures with a row for each recipe, column or subgroup.
import { barX, dot, ruleX, ruleY } from '@observablehq/plot';
import { checkOption, listOf, type Rule, wholeNumber } from '../core/options.js';
import type { Estimate } from '../metrics/estimate.js';
import { METRICS } from '../metrics/metric.js';
import type { Metrics } from '../validate/metric-names.js';
import type { Importance } from '../validate/permutation-importance.js';
import { formatEstimate } from '../validate/sheets.js';
import type { Subgroup } from '../validate/subgroups.js';
import type { Validation } from '../validate/validation.js';
import { checkFigureOptions, type Drawing, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { intervalOf, type MetricPlotOptions, metricAxisLabel, metricRules } from './plotted-metric.js';
import { type Results, validationsOf } from './sources.js';
import { BLUE, GUIDE, labelText, NARROW } from './style.js';

/** Options of the figures that list columns. */
export interface ListPlotOptions extends FigureOptions {
  /** Show at most this many. Default 20. */
  top?: number;
}

type NamedInterval = Omit<Estimate, 'method'> & { readonly name: string };
type Site = { readonly site: unknown; readonly rows: number; readonly metrics: Metrics };

const ROW_HEIGHT = 36;

/** The layout of a figure whose `y` is a row's index. Each name, and any note, stands above its row, to suit a phone. */
export function namedRows(names: readonly string[], notes: readonly string[] = []): Partial<Drawing> {
  return {
    rows: names.map((name, i) => ({ name, note: notes[i] ?? '' })),
    marginTop: 8,
    marginLeft: 20,
    width: NARROW,
    height: 64 + ROW_HEIGHT * names.length,
    y: { type: 'band', axis: null, domain: [...names.keys()], paddingInner: 0.7, paddingOuter: 0.5, align: 0.8 },
  };
}

function forest(name: string, rows: readonly NamedInterval[], label: string, guide: number[]): Drawing {
  const y = (_: unknown, i: number): number => i;
  const isDrawn = rows.some(({ estimate }) => Number.isFinite(estimate));
  return {
    name,
    ...namedRows(
      rows.map((row) => row.name),
      rows.map(formatEstimate),
    ),
    x: { label, nice: true, grid: true, ticks: 5, ...(!isDrawn && { domain: [0, 1] }) },
    marks: [
      ruleX(guide, GUIDE),
      ruleY(rows, { y, x1: 'lower', x2: 'upper', stroke: BLUE, strokeWidth: 2 }),
      dot(rows, { y, x: 'estimate', fill: BLUE, r: 4 }),
    ],
  };
}

function metricForest(
  owner: string,
  name: string,
  named: readonly [string, Metrics][],
  options: MetricPlotOptions,
): Figure {
  const { metric } = checkFigureOptions(owner, options, metricRules(named.map(([, metrics]) => metrics)));
  const rows = named.map(([label, metrics]) => ({ name: label, ...intervalOf(metrics, metric) }));
  return drawFigure(forest(name, rows, metricAxisLabel(metric), []), options);
}

const aRowWith = (field: string, allowed: string): Rule => ({ allowed, test: (row) => field in Object(row) });

/** One metric of several recipes, with its 95% intervals. */
export function comparisonPlot(results: Results, options: MetricPlotOptions = {}): Figure {
  const named = validationsOf('comparisonPlot', results).map(([name, { metrics }]): [string, Metrics] => [
    name,
    metrics,
  ]);
  return metricForest('comparisonPlot', 'Comparison of recipes', named, options);
}

/** One metric in each subgroup, from `subgroupMetrics` or `study.subgroups`, or at each of `study.sites`. */
export function subgroupPlot(subgroups: readonly (Subgroup | Site)[], options: MetricPlotOptions = {}): Figure {
  checkOption('subgroupPlot', 'subgroups', subgroups, listOf(aRowWith('metrics', 'a subgroup or a site'), 1));
  const named = subgroups.map((each): [string, Metrics] => [
    'site' in each ? String(each.site) : `${labelText(each.column, 12)}: ${each.level}`,
    each.metrics,
  ]);
  return metricForest('subgroupPlot', 'Subgroups', named, options);
}

/** How much worse a recipe does with each column shuffled, from `permutationImportance` or `study.importance`. */
export function importancePlot(
  importance: Importance | readonly NamedInterval[],
  options: ListPlotOptions = {},
): Figure {
  const { top = 20 } = checkFigureOptions('importancePlot', options, { top: wholeNumber(1) });
  const { columns, metric }: Pick<Importance, 'metric'> & { columns: readonly NamedInterval[] } = Array.isArray(
    importance,
  )
    ? { columns: importance, metric: 'logLoss' }
    : Object(importance);
  checkOption('importancePlot', 'importance', columns, {
    ...listOf(aRowWith('estimate', 'a column'), 1),
    allowed: 'the result of permutationImportance, or study.importance',
  });
  const { label, direction } = METRICS[metric];
  const axis = `${direction > 0 ? 'Fall' : 'Rise'} in ${label} when shuffled`;
  return drawFigure(forest('Permutation importance', columns.slice(0, top), axis, [0]), options);
}

/** The share of folds in which each column was selected. */
export function selectionPlot(validation: Validation, options: ListPlotOptions = {}): Figure {
  const { top = 20 } = checkFigureOptions('selectionPlot', options, { top: wholeNumber(1) });
  checkOption('selectionPlot', 'validation', validation, {
    allowed: 'the validation of a recipe that selects columns',
    test: () => validation?.selection?.length > 0,
  });
  const rows = validation.selection.slice(0, top);
  return drawFigure(
    {
      name: 'Selection frequency',
      ...namedRows(rows.map(({ name }) => name)),
      x: { label: 'Folds in which it was selected (%)', domain: [0, 100], ticks: 5, grid: true },
      marks: [barX(rows, { y: (_, i) => i, x: ({ share }) => 100 * share, fill: BLUE })],
    },
    options,
  );
}
