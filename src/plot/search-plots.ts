import { dot, line, ruleX } from '@observablehq/plot';
import { DxError } from '../core/errors.js';
import { aString, oneOf } from '../core/options.js';
import { METRICS } from '../metrics/metric.js';
import type { BackwardSearchResult } from '../optimize/backward-search.js';
import type { GeneticSearchResult } from '../optimize/genetic-search.js';
import type { FittedRecipe } from '../recipe/model.js';
import type { WrapperMetric } from '../steps/select/searches/wrapper.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { stateOfKind } from './sources.js';
import { BLUE, countAxis, GUIDE, labelText, seriesStroke } from './style.js';

/** Options of the figures of a search. */
export interface SearchPlotOptions extends FigureOptions {
  /** The name of the score. Default: that of the search's metric. */
  label?: string;
}

/** Options of `gaPlot`. */
export interface GaPlotOptions extends SearchPlotOptions {
  /** Draw only each generation's best score, or only its mean. Default: both. */
  show?: 'best' | 'mean';
}

const CURVE_NAMES = { best: 'Best', mean: 'Mean' };

type Backward = Pick<BackwardSearchResult, 'history'> & { readonly selected: readonly unknown[] };
type Genetic = Pick<GeneticSearchResult, 'history'>;

function scoreLabel(search: object, given: string | undefined): string {
  const { options } = search as { options?: { metric?: WrapperMetric } };
  const { metric = 'logLoss' } = options ?? {};
  const name = metric === 'paper' ? 'fitness F' : METRICS[metric].label;
  return labelText(given ?? `Search ${options ? name : 'score'} (optimistic)`, 48);
}

// The result of a bare search is no step and has no kind, so it is checked by its history.
const hasHistoryOf =
  (field: string) =>
  ({ history }: { history?: readonly object[] }): boolean =>
    field in Object(history?.[0]);

/** A backward search's score at each count of columns, from a fitted `pdmSelector` or from `backwardSearch`. */
export function pdmPlot(source: FittedRecipe | Backward, options: SearchPlotOptions = {}): Figure {
  const { label } = checkFigureOptions('pdmPlot', options, { label: aString() });
  const search = stateOfKind<Backward>('pdmPlot', source, ['pdmSelector'], hasHistoryOf('size'));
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

// One search has no name. Several are an object of searches, by name.
function geneticSearchesOf(source: object): [string, Genetic][] {
  const isOne = ['history', 'steps'].some((field) => Array.isArray(Object(source)[field]));
  const named = isOne ? [] : Object.entries<object>(Object(source));
  return (named.length > 0 ? named : [['', source] as const]).map(([name, each]) => [
    name,
    stateOfKind<Genetic>('gaPlot', each, ['gaSelector', 'gaMlp'], hasHistoryOf('generation')),
  ]);
}

/**
 * A genetic search's best and mean score by generation, from a fitted `gaSelector` or `gaMlp`, or from `geneticSearch`.
 * Several searches by name share one figure.
 */
export function gaPlot(
  source: FittedRecipe | Genetic | Readonly<Record<string, FittedRecipe | Genetic>>,
  options: GaPlotOptions = {},
): Figure {
  const { label, show } = checkFigureOptions('gaPlot', options, { label: aString(), show: oneOf('best', 'mean') });
  const searches = geneticSearchesOf(source);
  const scores = new Set(searches.map(([, search]) => scoreLabel(search, label)));
  if (scores.size > 1) {
    const message = 'gaPlot: the searches may have used different metrics. If they share one, name it in "label".';
    throw new DxError('BAD_OPTION', message, { option: 'label' });
  }
  const curves = searches.flatMap(([name, { history }]) =>
    (show ? [show] : (['best', 'mean'] as const)).map((y) => ({
      name: name ? `${labelText(name)}, ${y}` : CURVE_NAMES[y],
      history,
      y,
    })),
  );
  return drawFigure(
    {
      name: 'Genetic search',
      x: countAxis('Generation', Math.max(...curves.map(({ history }) => history.length))),
      y: { label: [...scores][0], nice: true, grid: true },
      marks: curves.map(({ history, y }, i) => line(history, { x: 'generation', y, ...seriesStroke(i) })),
      key: curves.map(({ name }, i) => ({ label: name, ...seriesStroke(i) })),
    },
    options,
  );
}
