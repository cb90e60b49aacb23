export { type RenderCalculatorOptions, renderCalculator } from '../report/calculator/render-calculator.js';
export { type Exportable, type ToCsvOptions, toCsv, toJson } from '../report/export.js';
export { type RenderReportOptions, renderReport } from '../report/render-report.js';
