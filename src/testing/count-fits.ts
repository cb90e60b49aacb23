import { sum } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { plannedTaskFits } from '../recipe/engine.js';
import { fit } from '../recipe/fit.js';
import { type FitContext, makeStep, plannedFits, type Step, shapeOf } from '../recipe/step.js';

/**
 * How many fits a step really accounts for: those it hands out, and those it reports. The engine holds progress to
 * the plan whatever happens, so the count is taken at the step's own context.
 */
export async function countFits({ role, definition, options }: Step, data: Dataset): Promise<number> {
  let count = 0;
  // A model that keeps no fit from elsewhere has trained itself, once, and need not report it.
  let trainsItself = role === 'model';
  const counting = (context: FitContext): FitContext => ({
    ...context,
    progress(fits = 1) {
      count += fits;
    },
    fit(recipe, rows) {
      count += plannedFits(recipe, shapeOf(rows));
      trainsItself &&= recipe.role !== 'model';
      return context.fit(recipe, rows);
    },
    run(rows, tasks) {
      count += sum(tasks.map((task) => plannedTaskFits(rows, task)));
      trainsItself &&= !tasks.some(({ keepFitted }) => keepFitted);
      return context.run(rows, tasks);
    },
  });
  const watched = makeStep(
    role,
    { ...definition, fit: (rows, given, context) => definition.fit(rows, given, counting(context)) },
    options,
  );
  await fit(watched, data);
  return count + Number(trainsItself);
}
