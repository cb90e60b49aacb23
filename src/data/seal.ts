// A typed array cannot be frozen, and a copy at every look would make `data.outcome[row]` cost as much as the whole.
// So a data set remembers a checksum of its outcome and groups, and is refused once they have been changed in place.
import { DxError } from '../core/errors.js';

interface Rows {
  readonly outcome: Float64Array;
  readonly group?: Int32Array;
}

const checksums = /* @__PURE__ */ new WeakMap<ArrayLike<number>, number>();

function checksumOf(values: ArrayLike<number>): number {
  let checksum = 0;
  for (let row = 0; row < values.length; row++)
    checksum = Math.imul(checksum ^ (1024 * values[row] + 1), 0x01000193) ^ (checksum >>> 15);
  return checksum;
}

/** Remembers a data set's outcome and groups as they are now. */
export function seal<Data extends Rows>(data: Data): Data {
  for (const values of [data.outcome, data.group]) if (values) checksums.set(values, checksumOf(values));
  return data;
}

/** Refuses a data set whose outcome or groups have changed since it was sealed. */
export function refuseChanged(data: Rows): void {
  for (const field of ['outcome', 'group'] as const) {
    const values = data[field];
    if (!values || !checksums.has(values) || checksums.get(values) === checksumOf(values)) continue;
    const remedy = `Make the data set again, and sort or change only a copy: data.${field}.slice().`;
    throw new DxError('BAD_DATA', `data.${field} was changed in place, so it no longer matches the rows. ${remedy}`);
  }
}
