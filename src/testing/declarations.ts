// Whether what a fitted step declares is what it does. A false declaration gives wrong figures with no error.
import type { Table } from '../data/table.js';
import type { FittedStep } from '../recipe/applier.js';
import { applyFitted, innerOf, needsOf, predictFitted, QUIETLY } from '../recipe/fitted.js';
import type { Formula } from '../recipe/formula.js';

const MOST_OUTPUTS = 8;

const cellsOf = (table: Table, name: string): unknown[] =>
  table
    .select([name])
    .toRows()
    .map((row) => row[name]);

function someOutputs({ names }: Table): readonly string[] {
  return names.filter((_, index) => index % Math.ceil(names.length / MOST_OUTPUTS) === 0);
}

/** Whether a transforming step makes each output from only the inputs that `needs` names for it. */
export function needsHold(fitted: FittedStep, table: Table): boolean {
  const whole = applyFitted(fitted, table, QUIETLY);
  return someOutputs(whole).every((output) => {
    const part = applyFitted(fitted, table.select(needsOf(fitted, [output])), QUIETLY);
    return String(cellsOf(part, output)) === String(cellsOf(whole, output));
  });
}

/** A formula's value in one row. It is NaN at a gap, and for levels and splines, which are not checked. */
function evaluate(formula: Formula | undefined, row: Record<string, unknown>): number {
  if (typeof formula === 'string') return typeof row[formula] === 'number' ? row[formula] : NaN;
  if (!formula || !('product' in formula)) return NaN;
  const { product, slope = 1, offset = 0 } = formula;
  return offset + product.reduce<number>((value, factor) => value * evaluate(factor, row), slope);
}

/** Whether a transforming step's outputs equal the formulas that it gives for them. */
export function formulasHold(fitted: FittedStep, table: Table): boolean {
  const whole = applyFitted(fitted, table, QUIETLY);
  const rows = table.toRows();
  return someOutputs(whole).every((output) => {
    const formula = fitted.applier.formula?.(fitted.state, output);
    return cellsOf(whole, output).every((cell, row) => {
      const expected = evaluate(formula, rows[row]);
      return Number.isNaN(expected) || Math.abs(Number(cell) - expected) <= 1e-6 * (1 + Math.abs(expected));
    });
  });
}

/** Whether a model has one inner model, and gives its probabilities. */
export function isTransparent(fitted: FittedStep, table: Table): boolean {
  const inner = innerOf(fitted);
  const answers = (step: FittedStep): string => String(predictFitted(step, table, QUIETLY));
  return inner.length === 1 && answers(inner[0]) === answers(fitted);
}
