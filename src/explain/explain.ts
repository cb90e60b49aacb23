import { indicesWhere, range } from '../core/arrays.js';
import { formatNumber, type Sheet, withSheets } from '../core/display.js';
import { DxError, type Warning } from '../core/errors.js';
import { aBoolean, aSeed, checkOptions, wholeNumber } from '../core/options.js';
import { createRandom, DEFAULT_SEED, type Seed } from '../core/random.js';
import type { Label } from '../core/target.js';
import type { Block, Cell } from '../data/blocks.js';
import type { Table } from '../data/table.js';
import { finiteLogOdds } from '../metrics/calibration-line.js';
import { conformInputs } from '../recipe/inputs.js';
import type { Model } from '../recipe/model.js';
import {
  classToExplain,
  probabilitiesOf,
  type ReferenceOptions,
  referencePatient,
  referenceRules,
} from './reference-patient.js';
import { type CoalitionValues, exactShapley, sampledShapley } from './shapley.js';

/** Options of `explain`. */
export interface ExplainOptions extends ReferenceOptions {
  /** Where more than 12 inputs differ from the reference: how many orders to sample. Default: about 1000 / the inputs. */
  orders?: number;
  /** The seed of those orders. Default 1. */
  seed?: Seed;
  /** Explain a patient whose values lie far beyond the training range, as for `predictOne`. */
  extrapolate?: boolean;
}

/** One input's part in a patient's probability. */
export interface Contribution {
  readonly name: string;
  /** The patient's value, as the model read it; null if it is missing. */
  readonly value: Cell;
  /** The reference patient's value. */
  readonly reference: Cell;
  /** How far it moves the log odds from the reference patient's: its Shapley value. */
  readonly effect: number;
}

/** Why a patient has a probability. */
export interface Explanation {
  /** The class that is explained. */
  readonly label: Label;
  readonly probability: number;
  readonly referenceProbability: number;
  /** Every input, greatest effect first. The effects add up to the difference between the two log odds. */
  readonly contributions: readonly Contribution[];
  /** Whether the effects are exact, and not sampled. */
  readonly exact: boolean;
  /** What `predictOne` warns of for this patient, such as a level that the model has not seen. */
  readonly warnings: readonly Warning[];
}

const OWNER = 'explain';
const MOST_EXACT = 12;
const SAMPLED_ROWS = 1000;
// The work grows with the square of the inputs: this many take about a minute.
const MOST_INPUTS = 30_000;
const CELLS_PER_CHUNK = 2 ** 20;
const REFERENCE_ROW = 0;
const PATIENT_ROW = 1;

/** Made-up patients, each with some inputs from the patient and the others from the reference. */
function mixtures(pair: Table, height: number, isPatients: (row: number, position: number) => boolean): Table {
  const blocks = pair.names.map((_, position): Block => {
    const block = pair.blockAt(position);
    const stored = [REFERENCE_ROW, PATIENT_ROW].map((row) => block.rows?.[row] ?? row);
    const rows = new Int32Array(height);
    for (let row = 0; row < height; row++) rows[row] = stored[Number(isPatients(row, position))];
    return { ...block, rows };
  });
  return pair.with({ rowCount: height, blocks, blockOf: range(blocks.length), lineage: { source: '' } });
}

function explanationSheets({
  label,
  probability,
  referenceProbability,
  contributions,
  warnings,
}: Explanation): Sheet[] {
  const show = (cell: Cell): string => (typeof cell === 'string' ? cell : formatNumber(cell ?? NaN));
  return [
    {
      title: `Probability of ${label}: ${formatNumber(probability)}, against ${formatNumber(referenceProbability)} for the reference patient`,
      header: ['Input', 'Value', 'Reference', 'Effect on the log odds'],
      rows: contributions
        .slice(0, 20)
        .map(({ name, value, reference, effect }) => [name, show(value), show(reference), effect.toFixed(3)]),
      notes: warnings.map(({ message }) => message),
    },
  ];
}

/** Says why a patient scores higher or lower than a reference patient, by the Shapley value of each of the model's inputs. */
export function explain(model: Model, record: object, options: ExplainOptions = {}): Explanation {
  const rules = { ...referenceRules(), orders: wholeNumber(2, 1e5), seed: aSeed(), extrapolate: aBoolean() };
  const { reference, label, orders, seed = DEFAULT_SEED, extrapolate } = checkOptions(OWNER, options, rules);
  const typical = referencePatient(OWNER, model, reference);
  const { label: predicted, warnings } = model.predictOne(record, { extrapolate });
  const classIndex = classToExplain(OWNER, model, label, predicted);
  const pair = conformInputs(model.parts.inputs, [typical, record]);
  const cell = (position: number, row: number): Cell => {
    const value = pair.cellAt(position, row);
    return Number.isNaN(value) ? null : value;
  };

  // An input that equals the reference's changes nothing, so it need not play.
  const players = indicesWhere(pair.names.length, (at) => cell(at, PATIENT_ROW) !== cell(at, REFERENCE_ROW));
  if (players.length > MOST_INPUTS)
    throw new DxError('TOO_LARGE', `${OWNER} takes at most ${MOST_INPUTS} inputs. Put a filter before the model.`);
  const playerAt = new Int32Array(pair.names.length).fill(-1);
  for (const [player, position] of players.entries()) playerAt[position] = player;
  const chunk = Math.ceil(CELLS_PER_CHUNK / pair.names.length);
  const logOddsOf: CoalitionValues = (count, holds) => {
    const probability = new Float64Array(count);
    for (let from = 0; from < count; from += chunk) {
      const table = mixtures(
        pair,
        Math.min(chunk, count - from),
        (row, at) => playerAt[at] >= 0 && holds(from + row, playerAt[at]),
      );
      probability.set(probabilitiesOf(OWNER, model, table, classIndex), from);
    }
    return finiteLogOdds(probability);
  };

  const [referenceProbability, probability] = probabilitiesOf(OWNER, model, pair, classIndex);
  const exact = players.length <= MOST_EXACT;
  const pairs = Math.ceil((orders ?? SAMPLED_ROWS / players.length) / 2);
  const effects = exact
    ? exactShapley(players.length, logOddsOf)
    : sampledShapley(players.length, logOddsOf, pairs, createRandom(seed));
  const contributions = pair.names
    .map((name, at) => ({
      name,
      value: cell(at, PATIENT_ROW),
      reference: cell(at, REFERENCE_ROW),
      effect: effects[playerAt[at]] ?? 0,
    }))
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  return withSheets(
    { label: model.classes[classIndex], probability, referenceProbability, contributions, exact, warnings },
    explanationSheets,
  );
}
