import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The path of a file that does not exist yet, in a folder that goes when the test ends. */
export function scratchPath() {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  return join(folder, 'file');
}

/** What probes have logged: the process, thread and seed of each fit that began. */
export function readProbeLog(path) {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => line.split(' ')).map(([pid, thread, seed]) => ({ pid: Number(pid), thread, seed }));
}
