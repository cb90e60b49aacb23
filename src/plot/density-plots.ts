import { areaY, contour, dot, ruleX } from '@observablehq/plot';
import { dropMissing, extent } from '../core/arrays.js';
import { formatNumber } from '../core/display.js';
import { DxError } from '../core/errors.js';
import { aList, aRecord, aString, checkOption, listOf, wholeNumber } from '../core/options.js';
import type { Label } from '../core/target.js';
import { aTable, type Table } from '../data/table.js';
import { type ClassDensity, valuesByClass } from '../density/class-densities.js';
import { type KdeOptions, kde } from '../density/kde.js';
import { type Kde2dOptions, kde2d } from '../density/kde2d.js';
import {
  arrange,
  checkFigureOptions,
  type Drawing,
  drawFigure,
  drawPart,
  type Figure,
  type FigureOptions,
  frameFigure,
} from './figure.js';
import { BLUE, curve, downsample, GUIDE, labelText, markerAxis, NARROW, ORANGE, seriesStroke } from './style.js';

/** Options of `densityPlot`. */
export interface DensityPlotOptions extends FigureOptions {
  /** The variable's name and unit. */
  label?: string;
  /** How to estimate the density. Missing values are left out. */
  kde?: KdeOptions;
  /** Each value's class. Every class with two or more values then has its own curve. */
  by?: ArrayLike<Label | null>;
}

/** Options of `densityPanel`. `width` and `height` are those of one plot. */
export interface DensityPanelOptions extends Omit<DensityPlotOptions, 'label'> {
  /** Default: the first 12 numeric columns that vary. */
  columns?: readonly string[];
  /** Plots in a row. Default 3. */
  across?: number;
}

/** Options of `contourPlot`. */
export interface ContourPlotOptions extends FigureOptions {
  /** The variables' names and units. */
  xLabel?: string;
  yLabel?: string;
  kde?: Kde2dOptions;
}

const GRID_SIZE = 80;
const MOST_CLASSES = 30;
const KEY = [
  { label: 'Density', ...seriesStroke(0) },
  { label: 'Mode', ...GUIDE },
];

function densityDrawing(x: ArrayLike<number | null>, label: string, options: KdeOptions | undefined): Drawing {
  const estimate = kde(x, { missing: 'omit', ...options });
  const grid = estimate.grid();
  const modes = estimate.modes();
  const values = downsample(Array.from(dropMissing(Float64Array.from(x, (value) => value ?? NaN)).sort()));
  const top = Math.max(extent(grid.density)[1], modes[0]?.density ?? 0);
  return {
    name: `Density of ${label}`,
    marginLeft: 72,
    insetBottom: 10,
    x: { label: labelText(label, 40), ticks: 4, tickFormat: formatNumber },
    y: { label: 'Density', domain: [0, 1.08 * top], ticks: 4, tickFormat: formatNumber },
    marks: [
      ruleX(modes, { x: 'x', y1: 0, y2: 'density', ...GUIDE }),
      curve(grid.x, grid.density, seriesStroke(0)),
      dot(modes, { x: 'x', y: 'density', fill: ORANGE, r: 3.5 }),
      ruleX(values, { y1: 0, y2: -0.035 * top, strokeOpacity: 0.35 }),
    ],
  };
}

function curvesByClass(
  owner: string,
  x: ArrayLike<number | null>,
  by: ArrayLike<Label | null>,
  options?: KdeOptions,
): ClassDensity[] {
  const classes = valuesByClass(owner, x, by).filter(({ values }) => values.length > 1);
  if (classes.length === 0 || classes.length > MOST_CLASSES) {
    const found = `${classes.length} classes with two or more values`;
    throw new DxError('BAD_DATA', `${owner}: "by" has ${found}. It needs 1 to ${MOST_CLASSES}.`, { option: 'by' });
  }
  if (options?.weights) throw new DxError('BAD_OPTION', `${owner}: "by" does not take weights.`, { option: 'kde' });
  return classes.map(({ label, values }) => {
    const grid = kde(values, options).grid();
    return { label, x: Array.from(grid.x), density: Array.from(grid.density) };
  });
}

function classDrawing(curves: readonly ClassDensity[], label: string): Drawing {
  const top = extent(curves.flatMap(({ density }) => density))[1];
  return {
    name: `Density of ${label} by class`,
    width: NARROW,
    height: 200,
    marginLeft: 30,
    x: markerAxis(label, curves[0].x, curves[0].logUnit),
    y: { label: 'Density', domain: [0, 1.08 * top], ticks: [] },
    marks: curves.flatMap(({ x, density }, i) => [
      areaY(x, { x, y: density, fill: seriesStroke(i).stroke, fillOpacity: 0.12 }),
      curve(x, density, seriesStroke(i)),
    ]),
    key: curves.map((each, i) => ({ label: each.label, ...seriesStroke(i) })),
  };
}

const areCurves = (x: unknown): x is readonly ClassDensity[] => Array.isArray(x) && Array.isArray(x[0]?.density);

/**
 * A density estimate with its modes, and a rug of the values. With `by`, or given the result of `classDensities`, it
 * has a curve for each class, and no rug.
 */
export function densityPlot(
  x: ArrayLike<number | null> | readonly ClassDensity[],
  options: DensityPlotOptions = {},
): Figure {
  const owner = 'densityPlot';
  const { label = 'Value', by } = checkFigureOptions(owner, options, { label: aString(), kde: aRecord(), by: aList() });
  if (areCurves(x)) return drawFigure(classDrawing(x, label), options);
  if (by) return drawFigure(classDrawing(curvesByClass(owner, x, by, options.kde), label), options);
  return drawFigure({ ...densityDrawing(x, label, options.kde), key: KEY }, options);
}

/** The densities of several columns, side by side. */
export function densityPanel(table: Table, options: DensityPanelOptions = {}): Figure {
  checkOption('densityPanel', 'table', table, aTable());
  const rules = { columns: listOf(aString(), 1), across: wholeNumber(1), kde: aRecord(), by: aList() };
  const varies = (name: string): boolean =>
    table.kind(name) === 'numeric' && new Set(dropMissing(table.numbers(name))).size > 1;
  const {
    columns = table.names.slice(0, 200).filter(varies).slice(0, 12),
    by,
    across = 3,
    width = 290,
    height = 200,
  } = checkFigureOptions('densityPanel', options, rules);
  checkOption('densityPanel', 'columns', columns, rules.columns);
  const drawings = columns.map((name) =>
    by
      ? classDrawing(curvesByClass('densityPanel', table.numbers(name), by, options.kde), name)
      : densityDrawing(table.numbers(name), name, options.kde),
  );
  const { key = KEY } = drawings[0];
  if (drawings.some((drawing) => JSON.stringify(drawing.key) !== JSON.stringify(drawings[0].key))) {
    const fault = 'some classes have too few values in some columns, so one key cannot serve';
    throw new DxError('BAD_DATA', `densityPanel: ${fault}. Use densityPlot for each column.`, { option: 'by' });
  }
  const parts = drawings.map((drawing) => drawPart({ ...drawing, width, height }));
  return frameFigure('Densities', arrange(parts, across), key, options.title);
}

/** The contours of two variables' density, in tenths of its peak, with the points and a cross on each mode. */
export function contourPlot(
  x: ArrayLike<number | null>,
  y: ArrayLike<number | null>,
  options: ContourPlotOptions = {},
): Figure {
  const { xLabel = 'x', yLabel = 'y' } = checkFigureOptions('contourPlot', options, {
    xLabel: aString(),
    yLabel: aString(),
    kde: aRecord(),
  });
  const estimate = kde2d(x, y, { missing: 'omit', ...options.kde });
  const grid = estimate.grid(GRID_SIZE);
  const top = extent(grid.density)[1];
  // The grid's points are the centres of Plot's cells.
  const [[x1, x2], [y1, y2]] = [grid.x, grid.y].map((axis) => [
    1.5 * axis[0] - axis[1] / 2,
    1.5 * axis[GRID_SIZE - 1] - axis[GRID_SIZE - 2] / 2,
  ]);
  const thresholds = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9].map((share) => share * top);
  return drawFigure(
    {
      name: `Density of ${xLabel} and ${yLabel}`,
      width: 440,
      height: 400,
      marginLeft: 72,
      x: { label: labelText(xLabel, 48), ticks: 5, tickFormat: formatNumber },
      y: { label: labelText(yLabel, 48), ticks: 5, tickFormat: formatNumber },
      marks: [
        dot(downsample(Array.from(x, (value, i) => [value, y[i]])), { r: 1.3, fill: '#999' }),
        contour(grid.density, {
          width: GRID_SIZE,
          height: GRID_SIZE,
          x1,
          x2,
          y1,
          y2,
          thresholds,
          stroke: BLUE,
          strokeWidth: 1.2,
        }),
        dot(estimate.modes(), { x: 'x', y: 'y', symbol: 'times', r: 6, stroke: ORANGE, strokeWidth: 2.5 }),
      ],
      key: [{ label: 'Tenths of the peak density; × marks a mode', stroke: BLUE, strokeWidth: 1.2 }],
    },
    options,
  );
}
