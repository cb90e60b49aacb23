import { DxError } from '../core/errors.js';
import { type Dataset, dataset, type Table } from '../entries/data.js';
import { readTable } from '../entries/io.js';
import { workers } from '../entries/parallel.js';
import { saveModel } from '../entries/predict.js';
import { progressBar } from '../entries/recipe.js';
import { type RunStudyOptions, runStudy, saveStudy } from '../entries/study.js';
import { asFlags } from './as-flags.js';
import { type Call, UsageError } from './command.js';
import { datasetOptions, externalOptions, outcomeColumn, readingOptions } from './data-flags.js';
import { checkWritable, writeFiles } from './files.js';

const FILES = { report: 'report.html', calculator: 'calculator.html', model: 'model.json', study: 'study.json' };
// On fewer cells, threads take longer to start than they save.
const FEWEST_CELLS_FOR_THREADS = 5000;

function thresholdOf(call: Call): RunStudyOptions['threshold'] {
  const given = ['threshold', 'sensitivity', 'specificity'].filter((flag) => call.has(flag));
  if (given.length > 1) throw new UsageError('Give only one of --threshold, --sensitivity and --specificity.');
  return given.length === 0 || given[0] === 'threshold'
    ? call.number('threshold')
    : { [given[0]]: call.number(given[0]) };
}

// Both files are read by the same flags, so a refusal must say which one it is about.
function externalData(call: Call, table: Table, data: Dataset): Dataset {
  try {
    return dataset(table, externalOptions(call, table, data));
  } catch (error) {
    if (error instanceof DxError) error.message = `In the file of --external: ${error.message}`;
    throw error;
  }
}

/** `dxlearn study`. */
export async function run(call: Call): Promise<void> {
  outcomeColumn(call);
  const threads = call.number('workers');
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1))
    throw new UsageError('--workers must be a whole number of at least 1.');
  const settings = {
    threshold: thresholdOf(call),
    prevalence: call.number('prevalence'),
    folds: call.number('folds'),
    repeats: call.number('repeats'),
    seed: call.number('seed'),
  };
  const { join } = process.getBuiltinModule('node:path');
  const folder = call.text('out') ?? join('out', new Date().toISOString().replace(/[:.]/g, '-'));
  const paths = Object.fromEntries(Object.entries(FILES).map(([name, file]) => [name, join(folder, file)]));
  for (const path of Object.values(paths)) checkWritable(call, path);

  const read = (path: string): Promise<Table> => readTable(path, readingOptions(call));
  const table = await read(call.files[0]);
  const data = dataset(table, datasetOptions(call, table));
  const externalPath = call.text('external');
  const other = externalPath === undefined ? undefined : await read(externalPath);
  const pool = workers({ count: threads });
  const usesThreads =
    pool.count > 1 && (threads !== undefined || data.rowCount * data.table.names.length >= FEWEST_CELLS_FOR_THREADS);
  const study = await runStudy(data, {
    ...settings,
    comparator: call.list('comparator', table.names),
    subgroups: call.list('subgroups', table.names),
    sites: call.text('sites'),
    external: other && externalData(call, other, data),
    executor: usesThreads ? pool : undefined,
    signal: call.signal,
    onProgress: progressBar(),
  }).finally(pool.close);

  const { renderCalculator, renderReport, toJson } = await import('../entries/report.js');
  const title = call.text('title');
  const files = {
    [paths.report]: renderReport(study, { title }),
    [paths.calculator]: renderCalculator(study, { title }),
    [paths.model]: saveModel(study.model),
    [paths.study]: saveStudy(study),
  };
  await writeFiles(files, call.signal);
  console.log(
    call.has('json')
      ? JSON.stringify({ ...JSON.parse(toJson(study)), files: paths })
      : asFlags(String(study), call.flags),
  );
  for (const path of Object.keys(files)) console.error(`Saved ${path}`);
}
