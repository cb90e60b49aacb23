// Steps that report on the worker they run in, or misbehave there. Workers import this module too.
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { threadId } from 'node:worker_threads';
import { DxError, defineStep, logisticRegression } from 'dxlearn';

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const seenTables = new WeakSet();

/** A model that predicts one random number, after doing what its options ask. */
export const probe = defineStep({
  kind: 'test/probe',
  usesOutcome: false,
  async fit(data, { wait, log, spin, die, dieOnce, flakyOnce, fault, early }, context) {
    if (early) context.progress(1);
    if (log) appendFileSync(log, `${process.pid} ${threadId} ${context.seed}\n`);
    if (wait) await sleep(wait);
    while (spin) appendFileSync(spin, '');
    const once = dieOnce ?? flakyOnce;
    const isFirst = once && !existsSync(once);
    if (isFirst) writeFileSync(once, '');
    if (die || (isFirst && dieOnce)) process.exit(7);
    if (fault || isFirst) throw new RangeError('the probe broke');
    const isNewTable = !seenTables.has(data.table);
    seenTables.add(data.table);
    return { value: context.random(), threadId, isNewTable, unlabelled: data.unlabelled?.().toRows() };
  },
  predict: ({ value }, table) => new Float64Array(table.rowCount).fill(value),
});

/** A model that fans out `count` fits of a recipe, and averages them. With `forgive`, it survives their refusal. */
export const fanOut = defineStep({
  kind: 'test/fan-out',
  usesOutcome: false,
  plan: ({ count, recipe }, shape) => count * (recipe.definition.plan?.(recipe.options, shape) ?? 1),
  async fit(data, { count, recipe, last = recipe, forgive }, context) {
    const tasks = Array.from({ length: count }, (_, i) => ({
      recipe: i === count - 1 ? last : recipe,
      seed: `${context.seed}/${i}`,
      test: Int32Array.of(0),
    }));
    try {
      const results = await context.run(data, tasks);
      return { value: results.reduce((total, { test }) => total + test[0], 0) / count };
    } catch (error) {
      if (!(forgive && error instanceof DxError)) throw error;
      return { value: 0.25 };
    }
  },
  predict: ({ value }, table) => new Float64Array(table.rowCount).fill(value),
});

/** A model that fits steps which its options do not name. */
export const wrapper = defineStep({
  kind: 'test/wrapper',
  usesOutcome: true,
  fit: async (data, _, context) => ({
    own: await context.fit(probe(), data),
    builtIn: await context.fit(logisticRegression({ decay: 1 }), data),
  }),
  predict: (_, table) => new Float64Array(table.rowCount),
});
