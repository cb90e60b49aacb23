import { barX, ruleX } from '@observablehq/plot';
import { sum } from '../core/arrays.js';
import { formatNumber } from '../core/display.js';
import { checkOption, wholeNumber } from '../core/options.js';
import type { Explanation } from '../explain/explain.js';
import { checkFigureOptions, drawFigure, type Figure } from './figure.js';
import { BLUE, GUIDE, labelText, ORANGE } from './style.js';
import { type ListPlotOptions, namedRows } from './summary-plots.js';

/** What pushed one patient's probability up and down, from `explain`. */
export function explanationPlot(explanation: Explanation, options: ListPlotOptions = {}): Figure {
  const owner = 'explanationPlot';
  checkOption(owner, 'explanation', explanation, {
    allowed: 'the result of explain',
    test: () => Array.isArray(explanation?.contributions),
  });
  const { top = 12 } = checkFigureOptions(owner, options, { top: wholeNumber(1) });
  const { label, probability, referenceProbability, contributions } = explanation;
  const rest = contributions.slice(top);
  const bars = [
    ...contributions.slice(0, top).map(({ name, value, effect }) => ({
      name: `${labelText(name, 22)} = ${typeof value === 'number' ? formatNumber(value) : labelText(value ?? 'missing', 12)}`,
      effect,
    })),
    ...(rest.length > 0 ? [{ name: `${rest.length} others`, effect: sum(rest.map(({ effect }) => effect)) }] : []),
  ];
  const title = `${labelText(label, 14)}: ${probability.toFixed(2)} (reference ${referenceProbability.toFixed(2)})`;
  return drawFigure(
    {
      name: 'Effects of the inputs on one prediction',
      ...namedRows(bars.map(({ name }) => name)),
      x: { label: 'Effect on the log odds', nice: true, ticks: 5 },
      marks: [
        barX(bars, { y: (_, i) => i, x: 'effect', fill: ({ effect }) => (effect > 0 ? ORANGE : BLUE) }),
        ruleX([0], GUIDE),
      ],
    },
    { title, ...options },
  );
}
