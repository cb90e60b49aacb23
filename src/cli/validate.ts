import { type DatasetOptions, dataset } from '../entries/data.js';
import { readTable } from '../entries/io.js';
import { loadModel, type Model } from '../entries/predict.js';
import { renderReport, toJson } from '../entries/report.js';
import { validateModel } from '../entries/validate.js';
import { asFlags } from './as-flags.js';
import type { Call } from './command.js';
import { datasetOptions, outcomeColumn, scoringOptions } from './data-flags.js';
import { readText, writeOutput } from './files.js';

// Where a file has further classes, the model's negative class shows whether they were pooled or left out in training.
function twoClasses(
  model: Model,
  given: DatasetOptions,
  outcomes: ReadonlySet<string | null>,
): Partial<DatasetOptions> {
  const { negative } = model.labels;
  const positive = given.positive ?? model.labels.positive;
  const hasMore = outcomes.size - Number(outcomes.has(null)) > 2;
  if (!hasMore || given.negative || given.againstRest) return { positive };
  if (outcomes.has(String(negative))) return { positive, negative };
  return { positive, againstRest: negative === `not ${positive}` };
}

/** `dxlearn validate`. */
export async function run(call: Call): Promise<void> {
  const outcome = outcomeColumn(call);
  const model = loadModel(readText(call.files[0]));
  const table = await readTable(call.files[1], scoringOptions(call, model));
  const given = datasetOptions(call, table);
  // The model knows its classes and its inputs, so the file's other columns need not be fit for use.
  const classes =
    model.classes.length === 2
      ? twoClasses(model, given, new Set(table.strings(outcome)))
      : { classes: given.classes ?? model.classes, ordered: model.ordered };
  const features = table.names.filter(
    (name) => name !== outcome && model.inputs.some((input) => input === name || input.startsWith(`${name}_`)),
  );
  const data = dataset(table, { ...given, ...classes, features: features.length > 0 ? features : model.inputs });
  const performance = validateModel(model, data, {
    prevalence: call.number('prevalence'),
    allowLeakage: call.has('allowLeakage'),
  });
  if (call.has('out')) await writeOutput(call, renderReport(performance));
  console.log(call.has('json') ? toJson(performance) : asFlags(String(performance), call.flags));
}
