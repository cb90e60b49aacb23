// Target encoding: a level's score is its mean outcome less the overall mean, shrunk as a random effect is.
import { sum } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import { classIndicator, targetKind } from '../../core/target.js';
import type { Dataset } from '../../data/dataset.js';
import { commonLevels } from '../../data/levels.js';
import { patientsOf } from '../../data/patients.js';
import { unitsOf } from '../../recipe/folds.js';
import { type LevelScores, readLevelScores } from './level-scores-apply.js';

/** Scores for new rows, and for each training row a score that its own outcome had no part in. */
export interface CrossFittedScores extends LevelScores {
  readonly training: Float64Array;
}

/** With more common levels than this, a column is better scored than given an indicator for each. */
export const MOST_INDICATED_LEVELS = 12;

const PARTS = 10;
// The levels' means must differ by this many standard errors more than chance gives. Otherwise the column is noise.
const LEAST_EVIDENCE = 2;

/** The part, of ten, that each row is scored in. A group stays in one part. */
export function drawParts(data: Dataset, random: Random): Uint8Array {
  const parts = new Uint8Array(data.rowCount);
  for (const { rows } of unitsOf(data)) {
    const part = Math.floor(PARTS * random());
    for (const row of rows) parts[row] = part;
  }
  return parts;
}

// Two classes and ordered ones have one number to average; others have an indicator for each class.
function responsesOf(data: Dataset): Float64Array[] {
  if (targetKind(data) !== 'multiclass') return [data.outcome];
  return data.classes.map((_, label) => classIndicator(data.outcome, label));
}

function scoreLevels(
  levels: readonly string[],
  levelOf: Float64Array,
  response: Float64Array,
  weights: Float64Array,
  parts: Uint8Array,
): CrossFittedScores[] {
  const totalWeight = sum(weights);
  const center = sum(response.map((value, row) => value * weights[row])) / totalWeight;
  const sums = new Float64Array(levels.length);
  const sizes = new Float64Array(levels.length);
  const noise = new Float64Array(levels.length);
  const partSums = new Float64Array(PARTS * levels.length);
  const partSizes = new Float64Array(PARTS * levels.length);
  let variance = 0;
  for (let row = 0; row < levelOf.length; row++) {
    const level = levelOf[row];
    const weight = weights[row];
    const deviation = response[row] - center;
    variance += (weight * deviation * deviation) / totalWeight;
    if (level < 0) continue;
    sums[level] += weight * deviation;
    sizes[level] += weight;
    noise[level] += (weight * deviation) ** 2;
    partSums[PARTS * level + parts[row]] += weight * deviation;
    partSizes[PARTS * level + parts[row]] += weight;
  }
  // With no differences, each level's squared sum has the mean `noise`. The excess estimates their variance.
  const excess = sum(sums.map((total, level) => (total * total - noise[level]) / (sizes[level] || 1)));
  const standardError = Math.sqrt(2 * sum(noise.map((value, level) => (value / (sizes[level] || 1)) ** 2)));
  if (!(excess > LEAST_EVIDENCE * standardError)) return [];
  const priorSize = (variance * sum(sizes)) / excess;
  const training = levelOf.map((level, row) => {
    const own = PARTS * level + parts[row];
    return level < 0 ? 0 : (sums[level] - partSums[own]) / (sizes[level] - partSizes[own] + priorSize);
  });
  return [{ levels, scores: sums.map((total, level) => total / (sizes[level] + priorSize)), training }];
}

/** A column's scores: one set for each response in which its levels differ beyond chance. Rare levels score 0. */
export function crossFitLevels(data: Dataset, position: number, parts: Uint8Array): CrossFittedScores[] {
  const { table, rowCount } = data;
  const levels = commonLevels(table, position, patientsOf(data)).map(([level]) => level);
  const indices = { levels, scores: Float64Array.from(levels.keys()) };
  const levelOf = readLevelScores(indices, table, position, -1, new Float64Array(rowCount));
  const weights = data.weights ?? new Float64Array(rowCount).fill(1);
  return responsesOf(data).flatMap((response) => scoreLevels(levels, levelOf, response, weights, parts));
}
