import { indicesWhere } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aList, checkOption } from '../../../core/options.js';
import { show } from '../../../core/text.js';

/** Adjusts p-values for the false discovery rate. NaN is no test: it stays NaN, and is not counted. */
export function benjaminiHochberg(pValues: ArrayLike<number | null>): Float64Array {
  checkOption('benjaminiHochberg', 'pValues', pValues, aList());
  const adjusted = Float64Array.from(pValues, (given, index) => {
    const p = given ?? NaN;
    if (typeof p === 'number' && !(p < 0 || p > 1)) return p;
    throw new DxError(
      'BAD_DATA',
      `benjaminiHochberg: the value at index ${index} is ${show(p)}. Give p-values, from 0 to 1.`,
      { row: index },
    );
  });
  const order = indicesWhere(adjusted.length, (i) => !Number.isNaN(adjusted[i]));
  order.sort((a, b) => adjusted[a] - adjusted[b]);
  for (let rank = order.length, least = 1; rank > 0; rank--) {
    least = Math.min(least, adjusted[order[rank - 1]] * (order.length / rank));
    adjusted[order[rank - 1]] = least;
  }
  return adjusted;
}
