// A user's project in a scratch folder, with the package as `npm pack` makes it.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

import { inject } from 'vitest';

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
  const installed = join(folder, 'node_modules/dxlearn');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xzf', inject('tarball'), '-C', installed, '--strip-components', '1']);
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
