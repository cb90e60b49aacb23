import { expect, test } from 'vitest';
import { builtInDefinitions } from '../../src/parallel/definitions.js';
import { builtInSteps } from '../../src/predict/built-in-steps.js';

test('workers know every kind of step that a model file may hold', () => {
  const kinds = (list) => list.map(({ applier }) => applier.kind).sort();
  expect(kinds(builtInDefinitions())).toEqual(kinds(builtInSteps()));
});
