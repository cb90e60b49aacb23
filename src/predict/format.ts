import { textHasher } from '../core/hash.js';
import type { Plain } from '../recipe/codec.js';

/** A kind of file that dxlearn writes. */
export interface FileFormat {
  /** What it holds, such as "model". It is also the key of the contents, and the file's `format` is `dxlearn-model`. */
  readonly noun: string;
  /** The version that is written, and the newest that is read. */
  readonly version: number;
}

/** The format of model files. */
export const MODEL_FORMAT: FileFormat = { noun: 'model', version: 2 };

/** The checksum of a file's contents. It ignores spacing and the order of keys, which databases and formatters change. */
export function checksumOf(contents: Plain): string {
  const { add, digest } = textHasher();
  const write = (value: Plain): void => {
    if (typeof value !== 'object' || value === null) {
      add(JSON.stringify(value));
    } else if (Array.isArray(value)) {
      add('[');
      value.forEach((item, index) => {
        if (index > 0) add(',');
        write(item);
      });
      add(']');
    } else {
      add('{');
      for (const [index, key] of Object.keys(value).sort().entries()) {
        add(`${index > 0 ? ',' : ''}${JSON.stringify(key)}:`);
        write(value[key]);
      }
      add('}');
    }
  };
  write(contents);
  return digest();
}
