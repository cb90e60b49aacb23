import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The least time of some runs, in seconds, and the last result. The peers are timed the same way. */
export async function bestTime(work, runs = 5) {
  let [seconds, result] = [Infinity, undefined];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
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

/** Prints one row: our time, and if the peer ran, its time and the ratio beside the target. Times are in seconds. */
export function report(job, ours, { peer, seconds, target, note } = {}) {
  const ratio = seconds / ours;
  const verdict = target ? `, target ${target}x ${ratio >= target ? 'met' : 'MISSED'}` : '';
  const comparison = seconds ? ` | ${peer} ${formatTime(seconds)} | ${ratio.toFixed(2)}x${verdict}` : '';
  console.log(`${job} | ${formatTime(ours)}${comparison}${note ? ` | ${note}` : ''}`);
}
