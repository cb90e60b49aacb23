export { type Exportable, toCsv, toJson } from './export.js';
export { type RenderReportOptions, renderReport } from './render-report.js';
