import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** A file of test/fixtures/reference, with its infinities as numbers. */
export function reference(name) {
  const text = readFileSync(new URL(`../fixtures/reference/${name}.json`, import.meta.url), 'utf8');
  return JSON.parse(text, (_, value) => (value === 'Infinity' || value === '-Infinity' ? Number(value) : value));
}

/** Compares numbers, arrays and records to any depth. Only the expected keys count, and an expected null means NaN. */
export function expectClose(got, expected, { rel = 0, abs = 0 }, path = 'value') {
  if (expected === null) {
    expect(got ?? NaN, path).toBeNaN();
  } else if (Number.isFinite(expected)) {
    const message = `${path}: got ${got}, expected ${expected}`;
    expect(Math.abs(got - expected), message).toBeLessThanOrEqual(abs + rel * Math.abs(expected));
  } else if (typeof expected === 'object') {
    if ('length' in expected) expect(got.length, `${path}.length`).toBe(expected.length);
    for (const key of Object.keys(expected)) expectClose(got[key], expected[key], { rel, abs }, `${path}.${key}`);
  } else {
    expect(got, path).toBe(expected);
  }
}

/** A test for each case of a reference file, which is given the case, its input and its data in one record. */
export function eachCase(name, check, keep = () => true) {
  const { data, cases } = reference(name);
  test.each(cases.filter(keep))(`${name} matches the reference: $id`, (item) =>
    check({ ...item, ...item.input, ...data[item.input.data] }),
  );
}
