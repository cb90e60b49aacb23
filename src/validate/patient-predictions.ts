import { gather, indexOfMax, mean } from '../core/arrays.js';
import { checkOption } from '../core/options.js';
import { scoreWidth } from '../core/scores.js';
import { tableFromColumns } from '../data/build.js';
import type { Table } from '../data/table.js';
import { takeHeldOut } from '../metrics/held-out.js';
import { aValidation, type Performance, predictionColumns, readHeldOut } from './performance.js';

/**
 * A validation's predictions with one line for each row of the data, in the data's order. Over repeats, a probability
 * is the mean and `predicted` is the commonest call, or on a tie the earliest. Rows of one `group` stay apart.
 */
export function patientPredictions(validation: Performance): Table {
  checkOption('patientPredictions', 'validation', validation, aValidation());
  const heldOut = readHeldOut(validation);
  const { row, probability, predicted } = heldOut;
  const tests = [...Map.groupBy(row.keys(), (i) => row[i]).values()].sort((a, b) => row[a[0]] - row[b[0]]);
  const first = tests.map(([i]) => i);
  const width = scoreWidth(heldOut);
  const commonest = (calls: Float64Array): number =>
    calls[indexOfMax(calls.map((call) => calls.filter((other) => other === call).length))];
  const meanAt = (cell: number): number =>
    mean(tests[Math.floor(cell / width)].map((i) => probability[i * width + (cell % width)]));
  return tableFromColumns({
    row: gather(row, first),
    sourceRow: gather(validation.predictions.numbers('sourceRow'), first),
    ...predictionColumns({
      ...takeHeldOut(heldOut, first),
      probability: new Float64Array(tests.length * width).map((_, cell) => meanAt(cell)),
      predicted: Float64Array.from(tests, (indices) => commonest(gather(predicted, indices))),
    }),
  });
}
