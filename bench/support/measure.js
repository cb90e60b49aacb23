import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * Times some runs, in seconds: the `first`, the least of the first three (`early`), and the least of all (`seconds`).
 * A peer's time is always the least of all its runs.
 */
export async function bestTime(work, runs = 5) {
  const times = [];
  let result;
  while (times.length < runs) {
    const start = performance.now();
    result = await work();
    times.push((performance.now() - start) / 1000);
  }
  return { first: times[0], early: Math.min(...times.slice(0, 3)), seconds: Math.min(...times), result };
}

/** The times of `bestTime`, for one of so many equal parts of the work. */
export function perPart({ first, early, seconds }, parts) {
  return { first: first / parts, early: early / parts, seconds: seconds / parts };
}

let scratch;

/** The path of a file in a folder that is removed at exit. Bytes or text, if given, are written to it. */
export function scratchFile(name, contents) {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), 'dxlearn-bench-'));
    process.on('exit', () => rmSync(scratch, { recursive: true }));
  }
  if (contents !== undefined) writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/**
 * Runs a script of bench/peers on one thread, and returns the JSON on its last line; undefined, with a message, if the
 * peer is not installed. PYTHON names the Python that has the peers.
 */
export function runPeer(script, ...args) {
  const program = script.endsWith('.R') ? 'Rscript' : (process.env.PYTHON ?? 'python3');
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
  const env = { ...inherited, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', PYTHONDONTWRITEBYTECODE: '1' };
  const path = fileURLToPath(new URL(`../peers/${script}`, import.meta.url));
  const { status, stdout, stderr, error } = spawnSync(program, [path, ...args.map(String)], { env, encoding: 'utf8' });
  if (status === 0) return JSON.parse(stdout.trim().split('\n').at(-1));
  console.log(`(${script} did not run: ${error?.message ?? stderr.trim().split('\n').at(-1)})`);
  return undefined;
}

/** A time with three digits and its unit. */
export function formatTime(seconds) {
  const [unit, size] = [
    ['s', 1],
    ['ms', 1e-3],
  ].find(([, least]) => seconds >= least) ?? ['µs', 1e-6];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

/**
 * Prints one row: our time in seconds, or the three of `bestTime`; and if the peer ran, its time and the ratios. A target
 * is held against the best of the first three calls.
 */
export function report(job, ours, { peer, seconds, target, note } = {}) {
  const times = typeof ours === 'number' ? [ours] : [ours.first, ours.early, ours.seconds];
  const verdict = target ? `, target ${target}x ${seconds / (ours.early ?? ours) >= target ? 'met' : 'MISSED'}` : '';
  const ratios = times.map((time) => `${(seconds / time).toFixed(2)}x`).join(' / ');
  const comparison = seconds ? ` | ${peer} ${formatTime(seconds)} | ${ratios}${verdict}` : '';
  console.log(`${job} | ${times.map(formatTime).join(' / ')}${comparison}${note ? ` | ${note}` : ''}`);
}
