export { type Exportable, toCsv, toJson } from './export.js';
export { type ReportOptions, renderReport } from './render-report.js';
