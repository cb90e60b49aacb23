import { printable } from '../core/display.js';
import { DxError, type Warning } from '../core/errors.js';
import { plural } from '../core/text.js';
import { namesIdentifiers } from '../data/column-names.js';
import type { CellInput, Table } from '../entries/data.js';
import { readBatches } from '../entries/io.js';
import { loadModel, type Model, type Predictions } from '../entries/predict.js';
import { toCsv } from '../report/export.js';
import { asFlags } from './as-flags.js';
import type { Call } from './command.js';
import { scoringOptions } from './data-flags.js';
import { readText, writeOutput } from './files.js';

/** How many rows each warning was about, by its code and column. Only the counts are kept, so memory stays constant. */
type Tally = Map<string, { rows: number; first: number }>;

const subjectOf = ({ code, column }: Warning): string =>
  column === undefined || code === 'MOSTLY_MISSING' ? code : `${code}(${column})`;

function scoreBatch(model: Model, batch: Table, offset: number, extrapolate?: boolean): Predictions {
  try {
    return model.predict(batch, { extrapolate });
  } catch (error) {
    if (!(error instanceof DxError) || error.row === undefined) throw error;
    const row = offset + error.row;
    const message = error.message.replace(/at row index \d+/, `in data row ${row + 1}`);
    throw new DxError(error.code, message, { column: error.column, option: error.option, row });
  }
}

// Each row carries its own doubts, so that they stay with it when the file is sorted or split.
function outputTable(model: Model, identifiers: Table, predictions: Predictions): Table {
  const { probability, risk, probabilities, label, filled, warnings } = predictions;
  const doubts = label.map((): string | null => null);
  for (const warning of warnings)
    for (const row of warning.rows ?? []) doubts[row] = `${doubts[row] ? `${doubts[row]} ` : ''}${subjectOf(warning)}`;
  const columns: [string, ArrayLike<CellInput>][] = [
    ['probability', probability],
    ['label', label.map(String)],
    ['risk', risk],
    ...(model.classes.length > 2
      ? model.classes.map((each): [string, Float64Array] => [`probability_${each}`, probabilities[String(each)]])
      : []),
    ['filled', filled.map((names) => names.join('; ') || null)],
    ['warnings', doubts],
  ];
  return columns.reduce((table, [name, values]) => table.withColumn(name, values), identifiers);
}

async function* scoreFile(call: Call, model: Model, tally: Tally): AsyncGenerator<string> {
  const asked = call.list('id');
  const source = call.files[1] === '-' ? process.stdin : call.files[1];
  const isCarried = (name: string): boolean =>
    asked ? asked.includes(name) : namesIdentifiers(name) && !model.inputs.includes(name);
  let offset = 0;
  for await (const batch of readBatches(source, scoringOptions(call, model, isCarried))) {
    const identifiers = batch.select(asked ?? batch.names.filter(isCarried));
    const predictions = scoreBatch(model, batch, offset, call.has('extrapolate'));
    for (const { message } of batch.warnings) console.error(printable(asFlags(message, call.flags)));
    for (const warning of predictions.warnings) {
      const { rows = 0, first = offset + (warning.rows?.[0] ?? 0) } = tally.get(subjectOf(warning)) ?? {};
      tally.set(subjectOf(warning), { rows: rows + (warning.rows?.length ?? 0), first });
    }
    const table = outputTable(model, identifiers, predictions);
    if (call.has('json'))
      yield `${offset === 0 ? '[' : ','}\n${table
        .toRows()
        .map((row) => JSON.stringify(row))
        .join(',\n')}`;
    else yield toCsv(table, { header: offset === 0 });
    offset += batch.rowCount;
  }
  if (call.has('json')) yield '\n]\n';
}

/** `dxlearn predict`. */
export async function run(call: Call): Promise<void> {
  const model = loadModel(readText(call.files[0]));
  const tally: Tally = new Map();
  await writeOutput(call, scoreFile(call, model, tally));
  for (const [subject, { rows, first }] of tally)
    console.error(printable(`Warning: ${subject} in ${plural(rows, 'row')}, first in data row ${first + 1}.`));
}
