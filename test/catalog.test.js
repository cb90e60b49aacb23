import { expect, test } from 'vitest';
import { BUILT_IN_APPLIERS } from '../src/catalog/appliers.js';
import { BUILT_IN_STEPS } from '../src/catalog/steps.js';

test('workers know every kind of step that a model file may hold', () => {
  const kinds = (list) => list.map(({ kind }) => kind).sort();
  expect(kinds(BUILT_IN_STEPS.map(({ definition }) => definition.applier))).toEqual(kinds(BUILT_IN_APPLIERS));
});
