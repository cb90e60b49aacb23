import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { parseCsv } from 'dxlearn';
import { onTestFinished } from 'vitest';

/** Runs a paper's example against the built package, in a scratch folder that holds `files`. Gives what it printed and wrote. */
export async function runExample(paper, args = [], files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'dxlearn-example-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const { stdout } = await promisify(execFile)(process.execPath, [resolve(`examples/${paper}.js`), ...args], { cwd });
  const folder = join(cwd, 'out', paper);
  const rows = parseCsv(readFileSync(join(folder, 'results.csv'), 'utf8')).toRows();
  return { stdout, written: readdirSync(folder), results: Object.fromEntries(rows.map((row) => [row.method, row])) };
}
