/** Where a function changes sign between two points, by bisection to the last bit. */
export function bisect(fn: (x: number) => number, from: number, to: number): number {
  const startsNegative = fn(from) < 0;
  let near = from;
  let far = to;
  for (let middle = (near + far) / 2; middle !== near && middle !== far; middle = (near + far) / 2) {
    if (fn(middle) < 0 === startsNegative) near = middle;
    else far = middle;
  }
  return near;
}

/**
 * The root of a function between two points at which its signs differ, to about 1e-15 of its size. It is regula falsi
 * with the Illinois rule, for functions that are costly and smooth.
 */
export function findRoot(fn: (x: number) => number, from: number, to: number): number {
  let old = from;
  let latest = to;
  let atOld = fn(from);
  let atLatest = fn(to);
  for (let round = 0; round < 200 && atLatest !== 0 && Math.abs(latest - old) > 1e-15 * Math.abs(latest); round++) {
    const secant = latest - (atLatest * (latest - old)) / (atLatest - atOld);
    if (secant === latest && Number.isFinite(atOld)) break;
    const next = (secant - old) * (secant - latest) < 0 ? secant : (old + latest) / 2;
    const atNext = fn(next);
    if (atNext < 0 === atLatest < 0) atOld /= 2;
    else {
      old = latest;
      atOld = atLatest;
    }
    latest = next;
    atLatest = atNext;
  }
  return latest;
}

/** Where a function with one peak between two points is greatest, by golden sections. */
export function findPeak(fn: (x: number) => number, from: number, to: number): number {
  const share = (3 - Math.sqrt(5)) / 2;
  let near = from;
  let far = to;
  let best = from + share * (to - from);
  let atBest = fn(best);
  for (let round = 0; round < 36; round++) {
    const next = best + share * (far - best);
    const atNext = fn(next);
    if (atNext > atBest) {
      near = best;
      best = next;
      atBest = atNext;
    } else [near, far] = [next, near];
  }
  return best;
}
