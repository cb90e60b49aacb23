// The contract that every step must keep, built in or not.
import { fit, loadModel, saveModel } from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { openWorkspaceCount } from '../../src/kernels/workspace.js';
import { expectRefusal } from './refusal.js';
import { simulate } from './simulate.js';

const answer = (fitted, recipe, patients) =>
  recipe.role === 'model' ? Array.from(fitted.predict(patients).probability) : fitted.transform(patients).toRows();

/**
 * Tests a step. `factory(options)` makes it; `data` is a data set that it accepts; `steps` are the definitions of any
 * steps from outside the library.
 */
export function describeContract(factory, { options = {}, data = simulate(), steps = [], takesOptions = true } = {}) {
  const recipe = factory(options);
  const run = async (seed = 7) => answer(await fit(recipe, data, { seed }), recipe, data.table);

  describe(`${recipe.kind} ${JSON.stringify(options)} keeps the step contract`, () => {
    test('the recipe is frozen plain data', () => {
      expect(Object.isFrozen(recipe) && Object.isFrozen(recipe.options)).toBe(true);
      expect(JSON.parse(JSON.stringify(recipe)).kind).toBe(recipe.kind);
    });

    if (takesOptions) {
      test('a misspelt option is refused', () => {
        expectRefusal(() => factory({ ...options, misspelt: 1 }), 'BAD_OPTION', 'misspelt');
      });
    }

    test('its inputs are untouched', async () => {
      const snapshot = () => [data.table.toRows(), Array.from(data.outcome), JSON.stringify(recipe)];
      const before = snapshot();
      await run();
      expect(snapshot()).toEqual(before);
    });

    test('the same seed gives the same bits, also with two fits at once', async () => {
      const alone = [await run(7), await run(8)];
      expect(await Promise.all([run(7), run(8)])).toEqual(alone);
      expect(openWorkspaceCount()).toBe(0);
    });

    test('it survives saving and loading', async () => {
      const fitted = await fit(recipe, data);
      const text = saveModel(fitted, { allowTrainingRows: true });
      const loaded = loadModel(text, { steps });
      expect(answer(loaded, recipe, data.table)).toEqual(answer(fitted, recipe, data.table));
      expect([loaded.inputs, loaded.features, loaded.threshold]).toEqual([
        fitted.inputs,
        fitted.features,
        fitted.threshold,
      ]);
      expect(saveModel(loaded, { allowTrainingRows: true })).toBe(text);
    });

    test('a row gets the same answer alone, as a record of just the inputs in another order', async () => {
      const fitted = await fit(recipe, data);
      const [record] = data.table
        .select([...fitted.inputs].reverse())
        .take([5])
        .toRows();
      expect(answer(fitted, recipe, [record])).toEqual([answer(fitted, recipe, data.table)[5]]);
      expect(answer(fitted, recipe, data.table.take([]))).toEqual([]);
    });

    test('progress runs from 0 to the planned total', async () => {
      const events = [];
      await fit(recipe, data, { onProgress: (event) => events.push(event) });
      const done = events.map((event) => event.done);
      expect([done[0], done.at(-1)]).toEqual([0, events[0].total]);
      expect(done).toEqual([...new Set(done)].sort((a, b) => a - b));
    });

    test('an abort rejects and frees its memory', async () => {
      const controller = new AbortController();
      const onProgress = ({ done, total }) => done >= Math.min(1, total - 1) && controller.abort();
      await expect(fit(recipe, data, { signal: controller.signal, onProgress })).rejects.toMatchObject({
        name: 'AbortError',
      });
      expect(openWorkspaceCount()).toBe(0);
    });

    if (recipe.definition.usesOutcome || recipe.kind === 'pipeline') return;
    test('it ignores the outcome, as it says', async () => {
      const reversed = { ...data, outcome: data.outcome.toReversed() };
      expect(answer(await fit(recipe, reversed, { seed: 7 }), recipe, data.table)).toEqual(await run(7));
    });
  });
}
