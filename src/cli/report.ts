import { renderCalculator, renderReport, toJson } from '../entries/report.js';
import { loadStudy } from '../entries/study.js';
import type { Call } from './command.js';
import { readText, writeOutput } from './files.js';

/** `dxlearn report`. */
export function run(call: Call): Promise<void> {
  const study = loadStudy(readText(call.files[0]));
  const render = call.has('calculator') ? renderCalculator : renderReport;
  return writeOutput(call, call.has('json') ? `${toJson(study)}\n` : render(study, { title: call.text('title') }));
}
