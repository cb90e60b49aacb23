import { dot, line, ruleX } from '@observablehq/plot';
import { aString } from '../core/options.js';
import { METRICS } from '../metrics/metric.js';
import type { BackwardSearchResult } from '../optimize/backward-search.js';
import type { GeneticSearchResult } from '../optimize/genetic-search.js';
import type { FittedRecipe } from '../recipe/model.js';
import type { WrapperMetric } from '../steps/select/searches/wrapper.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { stateWith } from './sources.js';
import { BLUE, countAxis, GUIDE, labelText, seriesStroke } from './style.js';

/** Options of the figures of a search. */
export interface SearchPlotOptions extends FigureOptions {
  /** The name of the score. Default: that of the search's metric. */
  label?: string;
}

type Backward = Pick<BackwardSearchResult, 'history'> & { readonly selected: readonly unknown[] };
type Genetic = Pick<GeneticSearchResult, 'history'>;

function scoreLabel(search: object, given: string | undefined): string {
  const { options } = search as { options?: { metric?: WrapperMetric } };
  const { metric = 'logLoss' } = options ?? {};
  const name = metric === 'paper' ? 'fitness F' : METRICS[metric].label;
  return labelText(given ?? `Search ${options ? name : 'score'} (optimistic)`, 48);
}

// Whether a search's history has a field. A network's history is of plain numbers.
const hasHistoryOf =
  (field: string) =>
  ({ history }: { history?: readonly object[] }): boolean =>
    field in Object(history?.[0]);

/** A backward search's score at each count of columns, from a fitted `pdmSelector` or from `backwardSearch`. */
export function pdmPlot(source: FittedRecipe | Backward, options: SearchPlotOptions = {}): Figure {
  const { label } = checkFigureOptions('pdmPlot', options, { label: aString() });
  const search = stateWith<Backward>('pdmPlot', source, hasHistoryOf('size'), 'pdmSelector');
  const { history, selected } = search;
  return drawFigure(
    {
      name: 'Backward elimination',
      insetLeft: 8,
      x: { ...countAxis('Columns left', history.length), reverse: true },
      y: { label: scoreLabel(search, label), nice: true, grid: true },
      marks: [
        ruleX([selected.length], GUIDE),
        line(history, { x: 'size', y: 'score', ...seriesStroke(0) }),
        dot(history, { x: 'size', y: 'score', r: 2.5, fill: BLUE }),
      ],
      key: [{ label: `Chosen: ${selected.length}`, ...GUIDE }],
    },
    options,
  );
}

/** A genetic search's best and mean score by generation, from a fitted `gaSelector` or `gaMlp`, or from `geneticSearch`. */
export function gaPlot(source: FittedRecipe | Genetic, options: SearchPlotOptions = {}): Figure {
  const { label } = checkFigureOptions('gaPlot', options, { label: aString() });
  const search = stateWith<Genetic>('gaPlot', source, hasHistoryOf('generation'), 'gaSelector or gaMlp');
  return drawFigure(
    {
      name: 'Genetic search',
      x: countAxis('Generation', search.history.length),
      y: { label: scoreLabel(search, label), nice: true, grid: true },
      marks: ['best', 'mean'].map((y, i) => line(search.history, { x: 'generation', y, ...seriesStroke(i) })),
      key: ['Best', 'Mean'].map((name, i) => ({ label: name, ...seriesStroke(i) })),
    },
    options,
  );
}
