/** Where a function changes sign between two points, by bisection to the last bit. */
export function bisect(fn: (x: number) => number, from: number, to: number): number {
  const startsNegative = fn(from) < 0;
  let [near, far] = [from, to];
  for (let middle = (near + far) / 2; middle !== near && middle !== far; middle = (near + far) / 2) {
    if (fn(middle) < 0 === startsNegative) near = middle;
    else far = middle;
  }
  return near;
}
