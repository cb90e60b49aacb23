import { dot, ruleX, ruleY } from '@observablehq/plot';
import { extent } from '../core/arrays.js';
import { checkOption, listOf } from '../core/options.js';
import { type OddsRatio, oddsRatios } from '../explain/regression/odds-ratios.js';
import type { Model } from '../recipe/model.js';
import { effectName, formatEffect } from '../steps/models/linear/effects.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { BLUE, GUIDE } from './style.js';
import { namedRows } from './summary-plots.js';

// The axis reaches no further from 1 than this, so that one wild interval does not squeeze the others.
const WIDEST = 1000;

function ticksWithin(low: number, high: number): number[] {
  const span = Math.log10(high / low);
  const mantissas = span > 2.4 ? [1] : [1, 2, 5];
  const powers = [-3, -2, -1, 0, 1, 2, 3].flatMap((power) => mantissas.map((first) => Number(`${first}e${power}`)));
  const ticks = span > 0.9 ? powers : [0.2, 0.3, 0.5, 0.7, 1, 1.4, 2, 3, 5];
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** A forest plot of a regression's odds ratios on a logarithmic axis. It takes the model, or some of its `oddsRatios`. */
export function oddsRatioPlot(source: Model | readonly OddsRatio[], options: FigureOptions = {}): Figure {
  checkFigureOptions('oddsRatioPlot', options, {});
  const rows: readonly OddsRatio[] = Array.isArray(source) ? source : oddsRatios(source as Model);
  const aRatio = {
    allowed: 'a row of oddsRatios',
    test: (row: unknown) => ['estimate', 'lower', 'upper'].every((key) => typeof Object(row)[key] === 'number'),
  };
  checkOption('oddsRatioPlot', 'source', rows, listOf(aRatio, 1));
  const [least, greatest] = extent([
    0.7,
    1.4,
    ...rows.flatMap(({ estimate, lower, upper }) => [estimate, lower, upper]),
  ]);
  const low = Math.max(1 / WIDEST, least / 1.1);
  const high = Math.min(WIDEST, greatest * 1.1);
  const y = (_: unknown, i: number): number => i;
  const layout = namedRows(rows.map(effectName), rows.map(formatEffect));
  const label = rows.every(({ lower }) => Number.isNaN(lower)) ? 'Odds ratio' : 'Odds ratio, with 95% interval';
  return drawFigure(
    {
      name: 'Odds ratios',
      ...layout,
      x: {
        type: 'log',
        label,
        domain: [low, high],
        clamp: true,
        grid: true,
        ticks: ticksWithin(low, high),
        tickFormat: String,
      },
      marks: [
        ruleX([1], GUIDE),
        ruleY(rows, {
          y,
          x1: ({ lower }) => Math.max(low, lower),
          x2: ({ upper }) => Math.min(high, upper),
          stroke: BLUE,
          strokeWidth: 2,
        }),
        dot(rows, { y, x: ({ estimate }) => (estimate >= low && estimate <= high ? estimate : NaN), fill: BLUE, r: 4 }),
      ],
    },
    options,
  );
}
