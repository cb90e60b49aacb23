import { checkOptions, wholeNumber } from '../../core/options.js';
import type { Classes } from '../../core/target.js';
import type { Model } from '../../recipe/model.js';
import { type Variable, variableName } from '../../steps/models/linear/terms.js';
import { findRegression, ownTerms, type ReferenceOptions, someReferences } from './read-regression.js';

/** Options of `regressionEquation`. */
export interface EquationOptions extends ReferenceOptions {
  /** Significant digits. Default 6. */
  digits?: number;
}

/** A number, and what it multiplies. */
type Addend = readonly [multiple: number, ...factors: string[]];

const OWNER = 'regressionEquation';

function factorText(variable: Variable): string {
  if (variable.level !== undefined) return `[${variable.column} = ${variable.level}]`;
  return variable.isGap ? `[${variable.column} is missing]` : variableName(variable);
}

function sumText(addends: readonly Addend[], digits: number): string {
  const parts = addends.map(([multiple, ...factors], index) => {
    const sign = index > 0 ? (multiple < 0 ? ' - ' : ' + ') : multiple < 0 ? '-' : '';
    return sign + [Number(Math.abs(multiple).toPrecision(digits)), ...factors].join(' × ');
  });
  return parts.join('');
}

function subjectOf({ classes, ordered }: Classes, index: number): string {
  if (classes.length === 2) return String(classes[1]);
  return ordered ? `${classes[index]} or higher` : `${classes[index]} against ${classes[0]}`;
}

function curveText(variable: Variable, digits: number): string[] {
  if (!variable.curve) return [];
  const { knots, term } = variable.curve;
  const [next, last] = knots.slice(-2);
  const scale = (last - knots[0]) ** -2;
  const cube = (knot: number, multiple: number): Addend => [
    multiple * scale,
    `max(0, ${variable.column} ${knot < 0 ? '+' : '-'} ${Number(Math.abs(knot).toPrecision(digits))})^3`,
  ];
  const cubes = [
    cube(knots[term], 1),
    cube(next, (knots[term] - last) / (last - next)),
    cube(last, (next - knots[term]) / (last - next)),
  ];
  return [`${variableName(variable)} = ${sumText(cubes, digits)}`];
}

/**
 * A logistic regression as text, in the columns' own units, for a patient with no gaps. `[sex = M]` is 1 if that
 * holds and 0 if not. There is a line for each class after the first, and then one for each curved term of a spline.
 */
export function regressionEquation(model: Model, options: EquationOptions = {}): string {
  const regression = findRegression(OWNER, model);
  const rules = { reference: someReferences(), digits: wholeNumber(1, 17) };
  const { reference, digits = 6 } = checkOptions(OWNER, options, rules);
  const terms = ownTerms(OWNER, regression, reference);
  const { columns, coefficients } = regression.state;
  const equations = model.classes.slice(1).map((_, k) => {
    const own = coefficients.subarray(k * (columns.length + 1));
    const addends = terms.map(({ variables, multiples }, index): Addend => {
      const total = multiples.reduce((sum, [j, multiple]) => sum + multiple * own[j + 1], index === 0 ? own[0] : 0);
      return [total, ...variables.map(factorText)];
    });
    const kept = addends.filter(([multiple], index) => index === 0 || multiple !== 0);
    return `log odds of ${subjectOf(model, k + 1)} = ${sumText(kept, digits)}`;
  });
  const curves = terms.flatMap(({ variables }) => variables).flatMap((variable) => curveText(variable, digits));
  return [...equations, ...new Set(curves)].join('\n');
}
