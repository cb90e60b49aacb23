// Shapley values share out what a coalition of players gains over none of them: each player gets its added value,
// averaged over every order in which the players could join (Shapley 1953).
import { range } from '../core/arrays.js';
import { type Random, shuffle } from '../core/random.js';

/** The values of `count` coalitions. `holds` says whether a coalition holds a player. */
export type CoalitionValues = (count: number, holds: (coalition: number, player: number) => boolean) => Float64Array;

/** Exact Shapley values, from all 2^players coalitions. */
export function exactShapley(players: number, valuesOf: CoalitionValues): Float64Array {
  const values = valuesOf(2 ** players, (coalition, player) => ((coalition >> player) & 1) === 1);
  // The share of the orders in which a player joins just after a given coalition of each size.
  const weights = [1 / players];
  for (let size = 1; size < players; size++) weights.push((weights[size - 1] * size) / (players - size));
  const sizes = new Uint8Array(values.length);
  const effects = new Float64Array(players);
  for (let coalition = 0; coalition < values.length; coalition++) {
    sizes[coalition] = sizes[coalition >> 1] + (coalition & 1);
    for (let player = 0; player < players; player++) {
      const joined = coalition | (1 << player);
      if (joined !== coalition) effects[player] += weights[sizes[coalition]] * (values[joined] - values[coalition]);
    }
  }
  return effects;
}

/**
 * Shapley values from random orders, each also taken backwards, which makes them exact where players interact only in
 * pairs. The added values along an order sum to the whole gain, so the estimates do too.
 */
export function sampledShapley(
  players: number,
  valuesOf: CoalitionValues,
  pairs: number,
  random: Random,
): Float64Array {
  const turns = Array.from({ length: pairs }, () => shuffle(random, range(players))).flatMap((turnOf) => [
    turnOf,
    turnOf.map((turn) => players - 1 - turn),
  ]);
  const stages = players + 1;
  const values = valuesOf(
    turns.length * stages,
    (coalition, player) => turns[Math.floor(coalition / stages)][player] < coalition % stages,
  );
  const effects = new Float64Array(players);
  turns.forEach((turnOf, order) => {
    for (let player = 0; player < players; player++) {
      const before = order * stages + turnOf[player];
      effects[player] += (values[before + 1] - values[before]) / turns.length;
    }
  });
  return effects;
}
