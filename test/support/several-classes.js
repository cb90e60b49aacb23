import { dataset } from 'dxlearn';
import { createRandom } from '../../src/core/random.js';
import { simulate } from './simulate.js';

/** Simulated standard normal features, and classes 0, 1, … drawn from the softmax of a function of the row. */
export function simulateSoftmax({ logits = (x) => [0, 2 * x[0], 2 * x[1]], ordered, seed = 1, ...shape } = {}) {
  const { table } = simulate({ rows: 120, ...shape, seed });
  const random = createRandom(`softmax ${seed}`);
  const rows = table.toRows().map((row) => logits(Object.values(row)));
  // The greatest logit after Gumbel noise is a draw from the softmax.
  const noisy = rows.map((row) => row.map((logit) => logit - Math.log(-Math.log(random()))));
  const outcome = noisy.map((row) => row.indexOf(Math.max(...row)));
  return dataset(table, { outcome, classes: [...rows[0].keys()], ordered });
}

/** A model's mean log loss on a data set. */
export function heldOutLoss(model, data) {
  const { probabilities } = model.predict(data);
  return data.outcome.reduce((total, label, row) => total - Math.log(probabilities[label][row]), 0) / data.rowCount;
}
