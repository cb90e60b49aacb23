export { confusionPlot } from '../plot/confusion-plot.js';
export {
  type CalibrationPlotOptions,
  calibrationPlot,
  type DecisionCurvePlotOptions,
  decisionCurvePlot,
  precisionRecallPlot,
  rocPlot,
} from '../plot/curve-plots.js';
export {
  type ContourPlotOptions,
  contourPlot,
  type DensityPanelOptions,
  type DensityPlotOptions,
  densityPanel,
  densityPlot,
} from '../plot/density-plots.js';
export { type EffectPlotOptions, effectPlot } from '../plot/effect-plot.js';
export { explanationPlot } from '../plot/explanation-plot.js';
export type { Figure, FigureOptions } from '../plot/figure.js';
export { type FitPlotOptions, fittedCurvePlot, hydrophilicityPlot, qqPlot } from '../plot/fit-plots.js';
export { lossPlot, type NetworkPlotOptions, networkPlot } from '../plot/network-plots.js';
export { oddsRatioPlot } from '../plot/odds-ratio-plot.js';
export { panelPlot } from '../plot/panel-plot.js';
export type { MetricPlotOptions } from '../plot/plotted-metric.js';
export { recipePlot } from '../plot/recipe-plot.js';
export { type GaPlotOptions, gaPlot, pdmPlot, type SearchPlotOptions } from '../plot/search-plots.js';
export type { CurvePlotOptions, Results } from '../plot/sources.js';
export {
  comparisonPlot,
  importancePlot,
  type ListPlotOptions,
  selectionPlot,
  subgroupPlot,
} from '../plot/summary-plots.js';
export { type Sweep, type SweepPlotOptions, sweepPlot } from '../plot/sweep-plot.js';
