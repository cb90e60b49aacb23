import { barX, cell, dot, ruleX, ruleY, text } from '@observablehq/plot';
import { aRecord, checkOption, oneOf, wholeNumber } from '../core/options.js';
import type { Labels } from '../core/target.js';
import type { Estimate } from '../metrics/estimate.js';
import type { Study } from '../study/study.js';
import { type MetricName, metricLabel } from '../validate/metric-names.js';
import type { Performance } from '../validate/performance.js';
import type { Importance } from '../validate/permutation-importance.js';
import { formatEstimate } from '../validate/sheets.js';
import type { Validation } from '../validate/validation.js';
import { checkFigureOptions, type Drawing, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { type Results, seriesOf } from './sources.js';
import { BLUE, GUIDE, labelText, textWidth } from './style.js';

/** Options of the figures that list columns. */
export interface ListPlotOptions extends FigureOptions {
  /** Show at most this many. Default 20. */
  top?: number;
}

const ROW_HEIGHT = 22;

/** The layout of a figure with a row for each name. Rows go by index, so that names which look alike stay apart. */
export function namedRows(names: readonly string[]): Partial<Drawing> {
  const labels = names.map((name) => labelText(name));
  const marginLeft = textWidth(labels) + 20;
  return {
    marginLeft,
    width: marginLeft + 400,
    height: 60 + ROW_HEIGHT * names.length,
    y: { type: 'band', label: null, domain: [...labels.keys()], tickFormat: (i: number) => labels[i] },
  };
}

function forest(name: string, rows: readonly (Estimate & { name: string })[], label: string, guide: number[]): Drawing {
  const y = (_: unknown, i: number): number => i;
  const layout = namedRows(rows.map((row) => row.name));
  return {
    name,
    ...layout,
    marginRight: 170,
    width: (layout.marginLeft as number) + 480,
    x: { label, nice: true, grid: true, ticks: 5 },
    marks: [
      ruleX(guide, GUIDE),
      ruleY(rows, { y, x1: 'lower', x2: 'upper', stroke: BLUE, strokeWidth: 2 }),
      dot(rows, { y, x: 'estimate', fill: BLUE, r: 4 }),
      text(rows, { y, text: formatEstimate, frameAnchor: 'right', textAnchor: 'start', dx: 12 }),
    ],
  };
}

/** One figure (`metric`, default the ROC area) of several recipes, with its 95% intervals. */
export function comparisonPlot(results: Results, options: FigureOptions & { metric?: MetricName } = {}): Figure {
  const series = seriesOf('comparisonPlot', results);
  const { metric = 'auc' } = checkFigureOptions('comparisonPlot', options, {
    metric: oneOf(...Object.keys(series[0].performance.metrics)),
  });
  const rows = series.map(({ label, performance }) => ({
    name: label,
    ...performance.metrics[metric],
  }));
  return drawFigure(forest('Comparison of recipes', rows, `${metricLabel(metric)}, with 95% interval`, []), options);
}

/** How much worse a recipe does with each column shuffled. */
export function importancePlot(importance: Importance, options: ListPlotOptions = {}): Figure {
  const { top = 20 } = checkFigureOptions('importancePlot', options, { top: wholeNumber(1) });
  checkOption('importancePlot', 'importance', importance, {
    allowed: 'the result of permutationImportance',
    test: () => Array.isArray(importance?.columns),
  });
  const change = {
    auc: 'Loss of ROC area',
    accuracy: 'Loss of accuracy',
    brier: 'Rise in Brier score',
    logLoss: 'Rise in log loss',
  }[importance.metric];
  return drawFigure(
    forest('Permutation importance', importance.columns.slice(0, top), `${change} when shuffled`, [0]),
    options,
  );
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
      x: { label: 'Folds in which it was selected (%)', domain: [0, 100], grid: true },
      marks: [barX(rows, { y: (_, i) => i, x: ({ share }) => 100 * share, fill: BLUE })],
    },
    options,
  );
}

/** The confusion matrix, shaded by each true class's shares. With repeats, the counts are means over them. */
export function confusionPlot(result: Performance | Study, options: FigureOptions & { labels?: Labels } = {}): Figure {
  const [{ performance }] = seriesOf('confusionPlot', result);
  const { labels = 'data' in result ? result.data.labels : { positive: 'Positive', negative: 'Negative' } } =
    checkFigureOptions('confusionPlot', options, { labels: aRecord() });
  const { predictions, confusion } = performance;
  const repeats = predictions.has('repeat') ? new Set(predictions.numbers('repeat')).size : 1;
  const cells = [
    [confusion.tp, confusion.fn],
    [confusion.fp, confusion.tn],
  ].flatMap((counts, y) =>
    counts.map((count, x) => ({
      x,
      y,
      count: Number((count / repeats).toFixed(1)),
      share: count / (counts[0] + counts[1] || 1),
    })),
  );
  const names = [labels.positive, labels.negative].map((label) => labelText(label, 18));
  const axis = { type: 'band' as const, domain: [0, 1], tickFormat: (i: number) => names[i], line: false, tickSize: 0 };
  const marginLeft = textWidth(names) + 36;
  return drawFigure(
    {
      name: 'Confusion matrix',
      marginLeft,
      width: marginLeft + 300,
      height: 280,
      x: { ...axis, label: repeats > 1 ? `Predicted class (mean of ${repeats} repeats)` : 'Predicted class' },
      y: { ...axis, label: 'True class' },
      color: { domain: [0, 1], range: ['#f7fbfe', '#6db3e0'] },
      marks: [
        cell(cells, { x: 'x', y: 'y', fill: 'share' }),
        text(cells, {
          x: 'x',
          y: 'y',
          text: ({ count, share }) => `${count}\n${(100 * share).toFixed(0)}% of row`,
          fontSize: 14,
          lineHeight: 1.3,
        }),
      ],
    },
    options,
  );
}
