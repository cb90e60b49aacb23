import { dot, line, ruleX } from '@observablehq/plot';
import { formatNumber } from '../core/display.js';
import { aString, checkOption } from '../core/options.js';
import { aValidation, type Performance } from '../validate/performance.js';
import { checkFigureOptions, drawFigure, type Figure } from './figure.js';
import { intervalOf, type MetricPlotOptions, metricAxisLabel, metricRules } from './plotted-metric.js';
import { labelText, seriesStroke } from './style.js';

/** A validation for each value of a setting, such as `{ 5: first, 10: second }`. */
export type Sweep = Readonly<Record<number, Performance>>;

/** Options of `sweepPlot`. */
export interface SweepPlotOptions extends MetricPlotOptions {
  /** The setting's name and unit. */
  label?: string;
}

// Series stand this many pixels apart, so that no interval hides another.
const SERIES_GAP = 6;

function isSweep(value: unknown): value is Sweep {
  const entries = Object.entries(Object(value));
  return (
    entries.length > 0 &&
    entries.every(([key, result]) => key.trim() !== '' && Number.isFinite(Number(key)) && aValidation().test(result))
  );
}

/** One metric against a numeric setting, with its 95% intervals. Several sweeps by name share one figure. */
export function sweepPlot(source: Sweep | Readonly<Record<string, Sweep>>, options: SweepPlotOptions = {}): Figure {
  const sweeps: [string, Sweep][] = isSweep(source) ? [['', source]] : Object.entries<Sweep>(Object(source));
  checkOption('sweepPlot', 'sweep', source, {
    allowed: 'validations by the value of a setting, such as { 5: first, 10: second }, or several such by name',
    test: () => sweeps.length > 0 && sweeps.every(([, sweep]) => isSweep(sweep)),
  });
  const results = sweeps.flatMap(([, sweep]) => Object.values(sweep).map(({ metrics }) => metrics));
  const rules = { ...metricRules(results), label: aString() };
  const { metric, label = 'Setting' } = checkFigureOptions('sweepPlot', options, rules);
  const marks = sweeps.flatMap(([, sweep], i) => {
    const points = Object.entries(sweep)
      .map(([value, { metrics }]) => ({ x: Number(value), ...intervalOf(metrics, metric) }))
      .sort((a, b) => a.x - b.x);
    const look = seriesStroke(i);
    const place = { x: 'x', dx: SERIES_GAP * (i - (sweeps.length - 1) / 2) };
    return [
      ruleX(points, { ...place, y1: 'lower', y2: 'upper', stroke: look.stroke }),
      line(points, { ...place, y: 'estimate', ...look }),
      dot(points, { ...place, y: 'estimate', fill: look.stroke, r: 3 }),
    ];
  });
  return drawFigure(
    {
      name: `Sweep of ${label}`,
      x: { label: labelText(label, 60), inset: SERIES_GAP * (sweeps.length + 1), ticks: 8, tickFormat: formatNumber },
      y: { label: metricAxisLabel(metric), nice: true, grid: true },
      marks,
      key: isSweep(source) ? [] : sweeps.map(([name], i) => ({ label: name, ...seriesStroke(i) })),
    },
    options,
  );
}
