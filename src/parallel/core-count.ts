// Where Linux states a container's quota of processor time, and the period that it is for: cgroups 2, then 1.
const QUOTA_FILES = [
  ['/sys/fs/cgroup/cpu.max'],
  ['/sys/fs/cgroup/cpu/cpu.cfs_quota_us', '/sys/fs/cgroup/cpu/cpu.cfs_period_us'],
];

/** How many cores a container's CPU limit is worth, rounded up. Infinity where `read` finds no limit. */
export function coresAllowed(read: (path: string) => string): number {
  for (const paths of QUOTA_FILES) {
    try {
      const [quota, period] = paths.map(read).join(' ').split(/\s+/).map(Number);
      if (quota > 0 && period > 0) return Math.ceil(quota / period);
    } catch {
      // Another system, or the other version.
    }
  }
  return Infinity;
}

/** How many threads can run at once here. */
export function coreCount(): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  if (!os) return globalThis.navigator?.hardwareConcurrency ?? 1;
  // Deno heeds the limit itself, and would ask for permission to read it. Node 20 does not.
  if ('Deno' in globalThis) return os.availableParallelism();
  return Math.min(
    os.availableParallelism(),
    coresAllowed((path) => process.getBuiltinModule('node:fs').readFileSync(path, 'utf8')),
  );
}
