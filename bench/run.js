// Runs the benchmarks in bench/jobs, each in a process of its own: `npm run bench`, or `npm run bench -- density`.
// With `--deno` they run in Deno.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const inDeno = process.argv.includes('--deno');
const wanted = process.argv.slice(2).filter((word) => word !== '--deno');
const jobs = readdirSync(pathOf('jobs')).filter(
  (job) => wanted.length === 0 || wanted.some((part) => job.includes(part)),
);
const [program, ...flags] = inDeno
  ? [pathOf('../node_modules/.bin/deno'), 'run', '--allow-all', '--v8-flags=--expose-gc']
  : [process.execPath, '--expose-gc'];

console.log(`${cpus()[0].model}, ${cpus().length} cores, ${inDeno ? 'Deno' : `Node ${process.versions.node}`}`);
console.log('Three times or ratios in a row are the first call, the best of the first three, and the best of all.');
for (const job of jobs) {
  console.log(`\n## ${job.replace('.js', '')}`);
  if (spawnSync(program, [...flags, pathOf(`jobs/${job}`)], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
