import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';

/** `test`, if something outside the repository is there. If not, a test is skipped with a message, but fails in CI. */
export function testNeeding(what, isPresent) {
  if (isPresent) return test;
  return (title) =>
    test(title, ({ skip }) => {
      if (process.env.CI) throw new Error(`${what} is missing.`);
      skip(`needs ${what}`);
    });
}

/** The path of a program on PATH, if it is there. */
export const findProgram = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** The path of a real data file that may not be copied into the repository. */
export const sharedData = (path) => fileURLToPath(new URL(`../../../shared/data/${path}`, import.meta.url));

/** `test`, for tests that read such files. */
export const testWithSharedData = testNeeding('../shared/data', existsSync(sharedData('README.md')));
