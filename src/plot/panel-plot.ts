import { dot, line, ruleX } from '@observablehq/plot';
import { plural } from '../core/text.js';
import type { FittedRecipe } from '../recipe/model.js';
import type { Panel, PanelSelectorState } from '../steps/select/searches/panel-selector-apply.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { stateOfKind } from './sources.js';
import { BLUE, countAxis, GUIDE, ORANGE, seriesStroke } from './style.js';

/** The AUC of the best panel of each size, on the inner folds of a fitted `panelSelector`, and the panel it chose. */
export function panelPlot(model: FittedRecipe, options: FigureOptions = {}): Figure {
  checkFigureOptions('panelPlot', options, {});
  const { history, panel } = stateOfKind<PanelSelectorState>('panelPlot', model, ['panelSelector']);
  const cost = panel.cost === panel.size ? '' : `, cost ${Number(panel.cost.toPrecision(4))}`;
  return drawFigure(
    {
      name: 'AUC by panel size',
      insetLeft: 12,
      insetRight: 12,
      x: countAxis('Tests in the panel', history.length),
      y: { label: 'AUC in the search (optimistic)', nice: true, grid: true },
      marks: [
        ruleX([panel.size], GUIDE),
        ruleX(history, {
          x: 'size',
          y1: ({ auc, aucStandardError }: Panel) => Math.max(0, auc - aucStandardError),
          y2: ({ auc, aucStandardError }: Panel) => Math.min(1, auc + aucStandardError),
          stroke: BLUE,
        }),
        line(history, { x: 'size', y: 'auc', ...seriesStroke(0) }),
        dot(history, { x: 'size', y: 'auc', r: 2.5, fill: BLUE }),
        dot([panel], { x: 'size', y: 'auc', r: 6, stroke: ORANGE, strokeWidth: 2 }),
      ],
      key: [
        { label: 'Best of each size, ± one standard error', ...seriesStroke(0) },
        { label: `Chosen: ${plural(panel.size, 'test')}${cost}`, ...GUIDE },
      ],
    },
    options,
  );
}
