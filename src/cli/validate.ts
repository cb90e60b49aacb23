import { dataset } from '../entries/data.js';
import { readTable } from '../entries/io.js';
import { loadModel } from '../entries/predict.js';
import { renderReport, toJson } from '../entries/report.js';
import { validateModel } from '../entries/validate.js';
import { asFlags } from './as-flags.js';
import type { Call } from './command.js';
import { externalOptions, outcomeColumn, scoringOptions } from './data-flags.js';
import { readText, writeOutput } from './files.js';

/** `dxlearn validate`. */
export async function run(call: Call): Promise<void> {
  const outcome = outcomeColumn(call);
  const model = loadModel(readText(call.files[0]));
  const table = await readTable(call.files[1], scoringOptions(call, model));
  const given = externalOptions(call, table, model);
  // The model knows its classes and its inputs, so the file's other columns need not be fit for use.
  const features = table.names.filter(
    (name) => name !== outcome && model.inputs.some((input) => input === name || input.startsWith(`${name}_`)),
  );
  const data = dataset(table, { ...given, features: features.length > 0 ? features : model.inputs });
  const performance = validateModel(model, data, {
    prevalence: call.number('prevalence'),
    allowLeakage: call.has('allowLeakage'),
  });
  if (call.has('out')) await writeOutput(call, renderReport(performance));
  console.log(call.has('json') ? toJson(performance) : asFlags(String(performance), call.flags));
}
