// Runs the benchmarks in bench/jobs, each in a process of its own: `npm run bench`, or `npm run bench -- density`.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const folder = new URL('jobs/', import.meta.url);
const wanted = process.argv.slice(2);
const jobs = readdirSync(folder).filter((job) => wanted.length === 0 || wanted.some((part) => job.includes(part)));

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const job of jobs) {
  console.log(`\n## ${job.replace('.js', '')}`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', fileURLToPath(new URL(job, folder))], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
