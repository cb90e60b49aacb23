// In a few columns a noisy copy is hardly closer than a stranger. It still shows in the outcome: a row shares it with
// its nearest neighbour, and no more than by chance with the next few. A real signal fades far more slowly.
import { NEIGHBOURS, type Neighbours } from './neighbours.js';

const OUTER_RANKS = [3, 4, 5, 6, 7];
// The outer neighbours must differ in outcome at least this often, as a share of how often two random rows do.
const NEAR_CHANCE = 0.75;
const STANDARD_ERRORS = 3.5;
// Most nearest neighbours are mutual, so most pairs are counted twice.
const VARIANCE_INFLATION = 1.6;

function chanceOfDiffering(outcome: Int32Array): number {
  const counts = new Map<number, number>();
  for (const label of outcome) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts.values()].reduce((chance, count) => chance - (count / outcome.length) ** 2, 1);
}

/** Whether points share their outcome with the nearest neighbour alone, beyond chance. */
export function nearestAloneAgrees(outcome: Int32Array, { points }: Neighbours): boolean {
  const differing = (rank: number): number =>
    outcome.filter((label, point) => label !== outcome[points[point * NEIGHBOURS + rank]]).length / outcome.length;
  const outer = OUTER_RANKS.reduce((total, rank) => total + differing(rank), 0) / OUTER_RANKS.length;
  const standardError = Math.sqrt((VARIANCE_INFLATION * outer * (1 - outer)) / outcome.length);
  return outer >= NEAR_CHANCE * chanceOfDiffering(outcome) && outer - differing(0) > STANDARD_ERRORS * standardError;
}
