// Model files of format 2, with simulated patients and what each said of them. Every later release must open them.
import { readFileSync } from 'node:fs';
import { loadModel } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';

const { patients, models } = JSON.parse(
  readFileSync(new URL('../fixtures/models/format-2.json', import.meta.url), 'utf8'),
);

test('there is a file for each of the 36 kinds of step that format 2 began with', () => {
  expect(new Set(models.map(({ kind }) => kind)).size).toBe(36);
});

test.each(models)('a $target model with $kind predicts as it did', ({ file, probability, label }) => {
  expectClose(loadModel(file).predict(patients), { probability, label }, { abs: 1e-12 });
});
