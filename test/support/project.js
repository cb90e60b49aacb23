// A user's project in a scratch folder, with a copy of the files that the package ships.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** Makes the folder, with files from `{ path: text }`. The package's dependencies and any `extras` are linked. */
export function createProject(files, extras = []) {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-project-'));
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  write('package.json', JSON.stringify({ type: 'module', dependencies: { dxlearn: '*' } }));
  for (const [path, text] of Object.entries(files)) write(path, text);
  for (const path of ['package.json', 'dist']) {
    cpSync(path, join(folder, 'node_modules/dxlearn', path), { recursive: true });
  }
  for (const name of [...Object.keys(manifest.dependencies), ...extras]) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  }
  return {
    folder,
    write,
    /** Runs a program there to its end, and gives what it printed. */
    run: (program, ...args) =>
      promisify(execFile)(program, args, {
        cwd: folder,
        timeout: 60_000,
        env: { ...process.env, NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1' },
      }),
    remove: () => rmSync(folder, { recursive: true }),
  };
}
