// The command's own files: read with a clear error, and written whole or not at all.
import { DxError } from '../core/errors.js';
import { show } from '../core/text.js';
import type { Call } from './command.js';

const nodeFs = (): typeof import('node:fs') => process.getBuiltinModule('node:fs');
const nodePath = (): typeof import('node:path') => process.getBuiltinModule('node:path');

/** The text of a model or study file. */
export function readText(path: string): string {
  try {
    return nodeFs().readFileSync(path, 'utf8');
  } catch (cause) {
    throw new DxError('UNREADABLE', `${show(path)} cannot be read (${(cause as DxError).code}). Check its name.`, {
      cause,
    });
  }
}

/** Refuses, before the work is done, a path that cannot be written or that holds an earlier result. */
export function checkWritable(call: Call, path: string): void {
  const fs = nodeFs();
  const { dirname, resolve } = nodePath();
  if (call.files.some((file) => resolve(file) === resolve(path)))
    throw new DxError('UNWRITABLE', `${path} is one of the files to read. Give another --out.`, { option: 'out' });
  if (fs.existsSync(path) && !call.has('force'))
    throw new DxError('UNWRITABLE', `${path} is already there. Give another --out, or add --force to replace it.`, {
      option: 'out',
    });
  let folder = dirname(resolve(path));
  while (!fs.existsSync(folder)) folder = dirname(folder);
  fs.accessSync(folder, fs.constants.W_OK);
  if (!fs.statSync(folder).isDirectory() || fs.statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new DxError('UNWRITABLE', `${path} cannot be a file. Give another --out.`, { option: 'out' });
}

/** Some text, whole or piece by piece. */
export type Contents = string | AsyncIterable<string>;

/** Writes files beside their places, and moves them in only when all are complete. */
export async function writeFiles(files: Readonly<Record<string, Contents>>, signal: AbortSignal): Promise<void> {
  const fs = nodeFs();
  const draftOf = (path: string): string => `${path}.${process.pid}.part`;
  try {
    for (const [path, contents] of Object.entries(files)) {
      fs.mkdirSync(nodePath().dirname(path), { recursive: true });
      await fs.promises.writeFile(draftOf(path), contents, { signal });
    }
    for (const path of Object.keys(files)) fs.renameSync(draftOf(path), path);
  } finally {
    for (const path of Object.keys(files)) fs.rmSync(draftOf(path), { force: true });
  }
}

/** Writes to the file that `--out` names, or else to standard output. */
export async function writeOutput(call: Call, contents: Contents): Promise<void> {
  const path = call.text('out');
  if (path === undefined) {
    const { pipeline } = process.getBuiltinModule('node:stream/promises');
    return pipeline(typeof contents === 'string' ? [contents] : contents, process.stdout, {
      signal: call.signal,
      end: false,
    });
  }
  checkWritable(call, path);
  return writeFiles({ [path]: contents }, call.signal);
}
