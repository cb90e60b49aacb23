// Rows far closer to each other than chance allows. Among points scattered in m dimensions, the chance that the next
// neighbour lies more than r times as far as the nearest is r^-m (Facco et al. 2017). A patient entered twice shows as
// such a jump in distance, after the copy.
import { gatherIntegers } from '../core/arrays.js';
import { quantileInPlace } from '../core/quantile.js';
import { createRandom, DEFAULT_SEED, type Random, randomIndex } from '../core/random.js';
import type { Table } from '../data/table.js';
import type { Stages } from './in-stages.js';
import {
  MOST_EXACT,
  NEIGHBOURS,
  type Neighbours,
  noNeighbours,
  type Points,
  searchOnce,
  squaredDistance,
} from './neighbours.js';
import { comparableColumns, rankPoints } from './rank-points.js';
import { nearestAloneAgrees } from './shared-outcomes.js';

/** A row's clearest jump in distance: how many neighbours come before it, and minus the log of its chance. */
interface Jump {
  readonly point: number;
  readonly before: number;
  readonly surprise: number;
  /** The squared distance to the last neighbour before it. */
  readonly reach: number;
}

const FEWEST_ROWS = 30;
const MOST_COPIES = 9;
const FALSE_DISCOVERY_RATE = 0.01;
// Copies are closer than this share of the distance between two random rows, and of that to the next neighbour.
const CLOSE = 0.7;
// Once this share of the rows has copies, the table repeats patients, and weaker jumps are believed too.
const WIDESPREAD = 0.1;
const WEAK_SURPRISE = 2;
// Without copies, up to about a tenth of the rows have so large a jump.
const NOTABLE_SURPRISE = 3;
const NOTABLE_BY_CHANCE = 0.12;
const TREES = 10;

// Levina and Bickel's (2004) estimate, from the outer neighbours, which are no copies.
function dimensionOf({ count, width }: Points, { squaredDistances }: Neighbours): number {
  const inner = NEIGHBOURS / 2 + 2;
  const spans = new Float64Array(count).map((_, point) => {
    const at = point * NEIGHBOURS - 1;
    return Math.log(squaredDistances[at + NEIGHBOURS] / squaredDistances[at + inner]) / 2;
  });
  const expected = Math.log((NEIGHBOURS - 0.5) / (inner - 0.5));
  return Math.min(width, expected / quantileInPlace(spans.filter(Number.isFinite), 0.5));
}

function findJumps(points: Points, found: Neighbours, farthest: number): Jump[] {
  const dimension = dimensionOf(points, found);
  const jumps: Jump[] = [];
  for (let point = 0; point < points.count; point++) {
    const distances = found.squaredDistances.subarray(point * NEIGHBOURS);
    let best: Jump | undefined;
    for (
      let before = 1;
      before <= MOST_COPIES && distances[before - 1] < farthest && distances[before] < Infinity;
      before++
    ) {
      const ratio = Math.sqrt(distances[before - 1] / distances[before]);
      // Natural clusters make later jumps commoner than theory says, so those get less credit than it gives them.
      const surprise = -dimension * Math.log(ratio) * Math.min(before, 1.5) - Math.log(before);
      if (ratio < 0.8 && surprise > (best?.surprise ?? WEAK_SURPRISE))
        best = { point, before, surprise, reach: distances[before - 1] };
    }
    if (best) jumps.push(best);
  }
  return jumps.sort((a, b) => b.surprise - a.surprise);
}

function countBeyondChance(jumps: readonly Jump[], rows: number): number {
  // Benjamini and Hochberg's procedure. A pair is two rows but one event.
  const isDiscovery = ({ surprise }: Jump, rank: number): boolean =>
    Math.exp(-surprise) < (FALSE_DISCOVERY_RATE * rank) / (2 * rows);
  // In a few dimensions no one jump is certain, but their number can be.
  const notable = jumps.filter(({ surprise }) => surprise > NOTABLE_SURPRISE).length;
  const byChance = NOTABLE_BY_CHANCE * rows;
  return Math.max(jumps.findLastIndex(isDiscovery) + 1, notable > byChance + 3 * Math.sqrt(2 * byChance) ? notable : 0);
}

function typicalDistance(points: Points, random: Random): number {
  const pick = (): number => randomIndex(random, points.count);
  return quantileInPlace(
    new Float64Array(200).map(() => squaredDistance(points, pick(), pick())),
    0.5,
  );
}

function* linksAmong(points: Points, outcome: Int32Array, random: Random): Stages<[number, number][]> {
  const found = noNeighbours(points.count);
  const farthest = CLOSE ** 2 * typicalDistance(points, random);
  yield* searchOnce(points, found, random);
  let jumps = findJumps(points, found, farthest);
  // One tree finds about half of all copies, which is enough to know whether there are any.
  const hasFaintCopies = nearestAloneAgrees(outcome, found);
  if (points.count > MOST_EXACT && (hasFaintCopies || countBeyondChance(jumps, points.count) > 0)) {
    for (let tree = 1; tree < TREES; tree++) yield* searchOnce(points, found, random);
    jumps = findJumps(points, found, farthest);
  }
  const certain = jumps.slice(0, countBeyondChance(jumps, points.count));
  const isWidespread = certain.length >= WIDESPREAD * points.count;
  const links = (isWidespread ? jumps : certain).flatMap(({ point, before }) =>
    Array.from(found.points.subarray(point * NEIGHBOURS, point * NEIGHBOURS + before), (other): [number, number] => [
      point,
      other,
    ]),
  );
  if (!isWidespread && hasFaintCopies)
    return links.concat(Array.from(outcome, (_, point) => [point, found.points[point * NEIGHBOURS]]));
  if (!isWidespread) return links;
  // In a crowded region a copy makes no jump, but it is as near as the other copies are.
  const reach = quantileInPlace(
    Float64Array.from(certain, (jump) => jump.reach),
    0.5,
  );
  for (let point = 0; point < points.count; point++) {
    const nearest = found.points[point * NEIGHBOURS];
    const isMutual = found.points[nearest * NEIGHBOURS] === point;
    if (found.squaredDistances[point * NEIGHBOURS] < (isMutual ? 9 : 1) * reach) links.push([point, nearest]);
  }
  return links;
}

/** Pairs of rows that are nearly the same. The outcome may show that there are such pairs, but never chooses them. */
export function* findNearCopies(table: Table, outcome: Int32Array): Stages<[number, number][]> {
  if (table.rowCount < FEWEST_ROWS) return [];
  const random = createRandom(DEFAULT_SEED);
  let links: [number, number][] = [];
  for (const positions of comparableColumns(table)) {
    const points = yield* rankPoints(table, positions, random);
    if (points.count < FEWEST_ROWS) continue;
    const found = yield* linksAmong(points, gatherIntegers(outcome, points.rows), random);
    links = links.concat(found.map(([a, b]): [number, number] => [points.rows[a], points.rows[b]]));
  }
  return links;
}
