import { dot } from '@observablehq/plot';
import { checkOption, listOf, positiveNumber } from '../core/options.js';
import type { EffectCurve } from '../explain/effect-curve.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { curve, labelText, markerAxis, NARROW, ORANGE, type Stroke, seriesStroke } from './style.js';
import { namedRows } from './summary-plots.js';

/** Options of `effectPlot`. */
export interface EffectPlotOptions extends FigureOptions {
  /** Spaces the values evenly in log(1 + value / logUnit), as `classDensities` does for a skewed marker. */
  logUnit?: number;
}

const MOST_LEVELS = 20;
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'] as const;

/** The probability against one input, from `effectCurve`. It takes one curve, or a list with one for each class. */
export function effectPlot(effect: EffectCurve | readonly EffectCurve[], options: EffectPlotOptions = {}): Figure {
  const curves: readonly EffectCurve[] = [effect].flat();
  const isCurve = (value: unknown): boolean =>
    ['values', 'probability'].every((key) => Array.isArray(Object(value)[key]));
  checkOption('effectPlot', 'effect', curves, {
    ...listOf({ allowed: 'a curve', test: isCurve }, 1),
    allowed: 'the result of effectCurve, or a list of them',
  });
  const { logUnit } = checkFigureOptions('effectPlot', options, { logUnit: positiveNumber() });
  const [{ name, label, values }] = curves;
  const isAlone = curves.length === 1;
  // Alone, it has the colour that the positive class has in other figures.
  const look = (index: number): Stroke => (isAlone ? { stroke: ORANGE, strokeWidth: 2 } : seriesStroke(index));
  const probability = {
    label: isAlone ? `P(${labelText(label, 20)})` : 'Probability',
    domain: [0, 1],
    ticks: 5,
    grid: true,
  };
  const common = {
    name: `Effect of ${labelText(name)}`,
    key: isAlone ? [] : curves.map((each, index) => ({ label: String(each.label), ...look(index) })),
  };
  if (values.some((value) => typeof value === 'string')) {
    const marks = curves.map((each, index) =>
      dot(each.probability.slice(0, MOST_LEVELS), {
        x: (value) => value,
        y: (_, row) => row,
        fill: look(index).stroke,
        symbol: SYMBOLS[index % SYMBOLS.length],
        r: 4,
      }),
    );
    const levels = values.slice(0, MOST_LEVELS).map((level) => `${labelText(name, 16)} = ${level}`);
    return drawFigure({ ...common, ...namedRows(levels), x: probability, marks }, options);
  }
  const marks = curves.map((each, index) => curve(each.values as number[], each.probability, look(index)));
  const x = markerAxis(name, values as number[], logUnit);
  return drawFigure({ ...common, width: NARROW, height: 200, x, y: probability, marks }, options);
}
