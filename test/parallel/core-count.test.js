import { expect, test } from 'vitest';
import { coresAllowed } from '../../src/parallel/core-count.js';

test.each([
  [{ 'cpu.max': '150000 100000\n' }, 2],
  [{ 'cpu.max': 'max 100000\n' }, Infinity],
  [{ 'cpu.cfs_quota_us': '50000\n', 'cpu.cfs_period_us': '100000\n' }, 1],
  [{ 'cpu.cfs_quota_us': '-1\n', 'cpu.cfs_period_us': '100000\n' }, Infinity],
  [{}, Infinity],
])('a container with the files %j is worth %d cores', (files, cores) => {
  const read = (path) => files[path.split('/').at(-1)].toString();
  expect(coresAllowed(read)).toBe(cores);
});
