export { calibrationPlot, decisionCurvePlot, precisionRecallPlot, rocPlot } from './curve-plots.js';
export {
  type ContourPlotOptions,
  contourPlot,
  type DensityPanelOptions,
  type DensityPlotOptions,
  densityPanel,
  densityPlot,
} from './density-plots.js';
export type { Figure, FigureOptions } from './figure.js';
export { type FitPlotOptions, fittedCurvePlot, hydrophilicityPlot, qqPlot } from './fit-plots.js';
export { lossPlot, type NetworkPlotOptions, networkPlot } from './network-plots.js';
export { gaPlot, pdmPlot, type SearchPlotOptions } from './search-plots.js';
export type { Results } from './sources.js';
export { comparisonPlot, confusionPlot, importancePlot, type ListPlotOptions, selectionPlot } from './summary-plots.js';
