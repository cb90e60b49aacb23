// A regression's columns as polynomials in the user's own: each step's `formula` is substituted into the next's.
// A reference level is 1 less the other levels, so the terms are those of R's treatment coding however it was fitted.
import type { FittedStep } from '../../../recipe/applier.js';
import type { Formula, LevelFormula, SplineFormula } from '../../../recipe/formula.js';

/** Something of a patient that a term multiplies by: a column's value, unless one of the other fields says more. */
export interface Variable {
  readonly column: string;
  readonly level?: string;
  readonly reference?: string;
  /** The level's place among its column's. */
  readonly place?: number;
  /** A curved term of a spline, with the knots in the column's own units. */
  readonly curve?: { readonly knots: readonly number[]; readonly term: number };
  readonly isGap?: boolean;
  /** The kind of the step that made it in some way that no formula tells. */
  readonly bentBy?: string;
}

/** A product of variables. The intercept has none. */
export interface Term {
  readonly variables: readonly Variable[];
  /** The term's multiple in each column that has it, as pairs of the column's position and that multiple. */
  readonly multiples: [number, number][];
}

/** The level that the others are compared with, by column. */
export type References = Readonly<Record<string, string | number | boolean>>;

type Polynomial = { readonly variables: readonly Variable[]; readonly multiple: number }[];

const constant = (multiple: number): Polynomial => (multiple === 0 ? [] : [{ variables: [], multiple }]);
const single = (variable: Variable, multiple = 1): Polynomial => [{ variables: [variable], multiple }];

function times(left: Polynomial, right: Polynomial): Polynomial {
  return left.flatMap((a) =>
    right.map((b) => ({ variables: [...a.variables, ...b.variables], multiple: a.multiple * b.multiple })),
  );
}

// A polynomial as offset + slope x one of the user's columns, if it is that.
function asLine(polynomial: Polynomial): { column: string; slope: number; offset: number } | undefined {
  const varying = polynomial.filter(({ variables }) => variables.length > 0);
  if (varying.length !== 1 || varying[0].variables.length > 1) return undefined;
  const [{ column, ...more }] = varying[0].variables;
  const offset = polynomial.reduce((total, part) => (part === varying[0] ? total : total + part.multiple), 0);
  return Object.keys(more).length > 0 ? undefined : { column, slope: varying[0].multiple, offset };
}

function ofLevel({ level, levels }: LevelFormula, source: Polynomial, references: References): Polynomial | undefined {
  const line = asLine(source);
  if (line?.slope !== 1 || line.offset !== 0) return undefined;
  const { column } = line;
  const reference = Object.hasOwn(references, column) ? String(references[column]) : levels[0];
  const variable = (name: string): Variable => ({ column, level: name, reference, place: levels.indexOf(name) });
  if (level !== reference) return single(variable(level));
  const others = levels.filter((other) => other !== reference);
  return [...constant(1), ...others.flatMap((other) => single(variable(other), -1))];
}

// Scaling a column scales its spline's terms alike.
function ofSpline({ knots, term }: SplineFormula, source: Polynomial): Polynomial | undefined {
  const line = asLine(source);
  if (!line || !(line.slope > 0)) return undefined;
  const own = Array.from(knots, (knot) => Number(((knot - line.offset) / line.slope).toPrecision(13)));
  return single({ column: line.column, curve: { knots: own, term } }, line.slope);
}

function expand(steps: readonly FittedStep[], name: string, references: References): Polynomial {
  const step = steps.at(-1);
  if (!step) return single({ column: name });
  const input = (column: string): Polynomial => expand(steps.slice(0, -1), column, references);
  const bent = (...sources: Polynomial): Polynomial => {
    const earlier = sources.flatMap(({ variables }) => variables).find(({ bentBy }) => bentBy);
    return single({ column: name, bentBy: earlier?.bentBy ?? step.kind });
  };
  const evaluate = (formula: Formula | undefined): Polynomial => {
    if (formula === undefined) return bent();
    if (typeof formula === 'string') return input(formula);
    if ('missing' in formula) return single({ column: formula.missing, isGap: true });
    if ('product' in formula)
      return [
        ...formula.product.map(evaluate).reduce(times, constant(formula.slope ?? 1)),
        ...constant(formula.offset ?? 0),
      ];
    const source = input(formula.column);
    return ('level' in formula ? ofLevel(formula, source, references) : ofSpline(formula, source)) ?? bent(...source);
  };
  return evaluate(step.applier.formula?.(step.state, name));
}

/** Text that is equal for equal products, in whatever order. */
export function termKey(variables: readonly Variable[]): string {
  return JSON.stringify(variables.map((variable) => JSON.stringify(variable)).sort());
}

/** Text that is equal for terms which differ only in their levels. */
export function sourcesOf({ variables }: Term): string {
  return termKey(variables.map(({ column, curve, isGap }) => ({ column, curve, isGap })));
}

function byLevels(a: Term, b: Term): number {
  return a.variables.map(({ place = 0 }, i) => place - (b.variables[i].place ?? 0)).find(Boolean) ?? 0;
}

/** The terms in some columns that have passed through `before`: the intercept's, then single variables, then products. */
export function termsOf(
  columns: readonly string[],
  before: readonly FittedStep[],
  references: References = {},
): Term[] {
  const terms = new Map<string, Term>([[termKey([]), { variables: [], multiples: [] }]]);
  columns.forEach((name, position) => {
    for (const { variables, multiple } of expand(before, name, references)) {
      const term = terms.get(termKey(variables)) ?? { variables, multiples: [] };
      term.multiples.push([position, multiple]);
      terms.set(termKey(variables), term);
    }
  });
  const byOrder = [...terms.values()].sort((a, b) => a.variables.length - b.variables.length);
  return [...Map.groupBy(byOrder, sourcesOf).values()].flatMap((group) => group.sort(byLevels));
}

/** A variable as a table names it. */
export function variableName({ column, level, reference, curve, isGap }: Variable): string {
  if (level !== undefined) return `${column}=${level} vs ${reference}`;
  return curve ? column + "'".repeat(curve.term + 1) : isGap ? `${column} missing` : column;
}
