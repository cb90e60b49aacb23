import { hashText } from '../core/hash.js';
import type { Plain } from '../recipe/codec.js';

/** The value of `format` in every model file. */
export const FORMAT_NAME = 'dxlearn-model';

/** The version of the format that is written. */
export const FORMAT_VERSION = 2;

function canonical(value: Plain): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** The checksum of a model. It ignores spacing and the order of keys, which databases and formatters change. */
export function checksumOf(model: Plain): string {
  return hashText(canonical(model));
}

/** The longest model file: a little under the longest string that engines hold. */
export const MOST_CHARACTERS = 5e8;
