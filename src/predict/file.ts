// The envelope that model files and study files share: a format, a version and a checksum around the contents.
import { DxError } from '../core/errors.js';
import { aRecord, aString, either, type Rule } from '../core/options.js';
import { show } from '../core/text.js';
import { VERSION } from '../core/version.js';
import type { StateSchema } from '../recipe/applier.js';
import type { Plain } from '../recipe/codec.js';
import { excessOf } from './file-limits.js';
import { checksumOf, type FileFormat } from './format.js';

interface SchemaResult {
  readonly issues?: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[];
}

/** The refusal of a file that is not as it was written. */
export function damaged({ noun }: FileFormat, reason: string, cause?: unknown): DxError {
  const message = `This ${noun} file cannot be used: ${reason}. Restore it, or save the ${noun} again.`;
  return new DxError('BAD_MODEL_FILE', message, { cause });
}

/** Refuses a part of a file that breaks its schema. `what` names the part. */
export function expectShape(format: FileFormat, schema: StateSchema, value: unknown, what: string): void {
  const issue = (schema['~standard'].validate(value) as SchemaResult).issues?.[0];
  if (!issue) return;
  const path = (issue.path ?? []).map((part) => String(typeof part === 'object' ? part.key : part));
  throw damaged(format, `${[what, ...path].join('.')} is wrong (${issue.message.slice(0, 200)})`);
}

/** The rule for an argument that must be a file's text, or its parsed JSON. */
export function aFile(): Rule {
  const { test } = either(aString(), aRecord());
  return {
    allowed: "the file's text as a string, or its parsed JSON",
    test: (value) => test(value) && !ArrayBuffer.isView(value) && !(value instanceof ArrayBuffer),
  };
}

/** The text of a file. `contents` is called here, so that all that is too large to open again is refused alike. */
export function sealFile({ noun, version }: FileFormat, contents: () => Plain): string {
  let excess: string | undefined = 'it is longer than a string can be';
  try {
    const plain = contents();
    const envelope = { format: `dxlearn-${noun}`, version, library: VERSION, checksum: checksumOf(plain) };
    const text = JSON.stringify({ ...envelope, [noun]: plain });
    excess = excessOf(text);
    if (!excess) return text;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  const remedy = 'Filter the columns, or fit a smaller model. In a step of your own, keep numbers in typed arrays.';
  throw new DxError('TOO_LARGE', `The ${noun} cannot be saved: ${excess}. ${remedy}`);
}

function unseal(format: FileFormat, text: string): { version: number; contents: Plain } {
  const { noun } = format;
  const excess = excessOf(text);
  if (excess) throw new DxError('TOO_LARGE', `This is no ${noun} file that dxlearn wrote: ${excess}.`);
  const file: Record<string, Plain> | null = JSON.parse(text.trim());
  if (file?.format !== `dxlearn-${noun}`) {
    const other = /^dxlearn-(model|study)$/.exec(String(file?.format))?.[1];
    const fault = `This is not a dxlearn ${noun} file${other ? `, but a ${other} file` : ''}.`;
    throw new DxError('BAD_MODEL_FILE', `${fault} Give a saved ${noun}, such as ${noun}.json.`);
  }
  const { version } = file;
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1)
    throw damaged(format, `its version is ${show(version)}`);
  if (version > format.version) {
    const versions = `has format version ${version}, and this dxlearn reads up to ${format.version}`;
    throw new DxError('NEWER_MODEL_FILE', `The ${noun} file ${versions}. Upgrade dxlearn.`);
  }
  if (file.checksum !== checksumOf(file[noun])) throw damaged(format, 'it has changed since it was saved');
  return { version, contents: file[noun] };
}

/** Checks a file's envelope, and gives its contents to `read`. Whatever that throws becomes a `DxError`. */
export function openFile<Result>(
  format: FileFormat,
  file: string | object,
  read: (contents: Plain, version: number) => Result,
): Result {
  try {
    // Parsed JSON goes back to text, so that it meets the same limits and the result shares nothing with it.
    const { contents, version } = unseal(format, typeof file === 'string' ? file : JSON.stringify(file));
    return read(contents, version);
  } catch (error) {
    if (error instanceof DxError) throw error;
    const reason = error instanceof SyntaxError ? 'it is cut short, or is not JSON' : 'its contents are damaged';
    throw damaged(format, reason, error);
  }
}
