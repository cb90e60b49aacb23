// A regression's log odds ratios in the user's own columns, and the table in which a printed model shows them.
import { indicesWhere } from '../../../core/arrays.js';
import { formatNumber, type Sheet } from '../../../core/display.js';
import type { Classes, Label } from '../../../core/target.js';
import type { SheetContext } from '../../../recipe/applier.js';
import type { RegressionEstimates } from '../../../recipe/regression-estimates.js';
import { splineTerm } from '../../preprocess/splines-apply.js';
import { hasSettled, NORMAL_975, standardError } from './contrast.js';
import { weightSets } from './linear-apply.js';
import { sourcesOf, type Term, termsOf, variableName } from './terms.js';

/** One term's effect on the odds. */
export interface Effect {
  readonly term: string;
  /** With three or more unordered classes: the class whose odds against the first it is about. */
  readonly label?: Label;
  readonly logOddsRatio: number;
  readonly standardError: number;
  /** The odds ratio, and its 95% Wald interval. */
  readonly estimate: number;
  readonly lower: number;
  readonly upper: number;
}

interface Comparison {
  readonly name: string;
  readonly multiples: Term['multiples'];
}

const MOST_PRINTED = 40;

// Coding every level leaves columns spare, which cost no term its estimate. Terms are lost only where a set of the
// user's columns has fewer free coefficients than terms: then those that rest on a spare column have none.
function inestimable(terms: readonly Term[], aliased: ReadonlySet<number>): Set<Term> {
  // Terms come lowest order first, so each column ends up under its highest.
  const owners = new Map(terms.flatMap((term) => term.multiples.map(([j]) => [j, sourcesOf(term)] as const)));
  const lost = [...Map.groupBy(terms, sourcesOf)].flatMap(([sources, group]) => {
    const own = new Set(
      group.flatMap(({ multiples }) => multiples.map(([j]) => j)).filter((j) => owners.get(j) === sources),
    );
    const spare = [...own].filter((j) => aliased.has(j));
    if (own.size - spare.length >= group.length) return [];
    return group.filter(({ multiples }) => multiples.some(([j]) => spare.includes(j)));
  });
  return new Set(lost);
}

// A spline has no one ratio for each unit, so each knot is compared with the first.
function knotComparisons(column: string, knots: readonly number[], parts: readonly Term[]): Comparison[] {
  const asArray = Float64Array.from(knots);
  return knots.slice(1).map((knot) => ({
    name: `${column} ${formatNumber(knot)} vs ${formatNumber(knots[0])}`,
    multiples: parts.flatMap(({ variables: [{ curve }], multiples }) => {
      const change = curve ? splineTerm(asArray, curve.term, knot) : knot - knots[0];
      return multiples.map(([j, multiple]): [number, number] => [j, multiple * change]);
    }),
  }));
}

function comparisonsOf(terms: readonly Term[], aliased: ReadonlySet<number>): Comparison[] {
  const lost = inestimable(terms, aliased);
  const measuredColumn = ({ variables: [first, second] }: Term): string | undefined =>
    second || first.level !== undefined || first.isGap ? undefined : first.column;
  const byColumn = Map.groupBy(terms, measuredColumn);
  return terms.flatMap((term) => {
    const column = measuredColumn(term);
    const parts = column === undefined ? [] : (byColumn.get(column) ?? []);
    const knots = parts.find(({ variables }) => variables[0].curve)?.variables[0].curve?.knots;
    if (knots) return term === parts[0] ? knotComparisons(column as string, knots, parts) : [];
    return { name: term.variables.map(variableName).join(' × '), multiples: lost.has(term) ? [] : term.multiples };
  });
}

/** The effect of each term but the intercept. */
export function effectsOf(state: RegressionEstimates, terms: readonly Term[], { classes }: Classes): Effect[] {
  const { factor, weights, covarianceRoot, drift, standardErrors, criticalValue = NORMAL_975 } = state;
  // A model from the first release lists no spare columns, but gave each a weight of 0.
  const aliased = new Set(state.aliased ?? (standardErrors && indicesWhere(weights.length, (j) => weights[j] === 0)));
  const comparisons = comparisonsOf(terms.slice(1), aliased);
  const sets = weightSets(state);
  return Array.from({ length: sets }).flatMap((_, k) =>
    comparisons.map(({ name, multiples }) => {
      const first = k * (factor.length + 1) + 1;
      const contrast = multiples.map(([j, multiple]) => [first + j, multiple * factor[j]] as const);
      // Where the drift is not known, only a coefficient with a standard error is known to have settled.
      const hasError = ([index]: readonly [number, number]): boolean => (standardErrors?.[index] ?? NaN) > 0;
      const settled = state.separated && !drift ? contrast.every(hasError) : hasSettled(contrast, drift);
      const exists = multiples.length > 0 && settled;
      const logOddsRatio = multiples.reduce(
        (total, [j, multiple]) => total + multiple * factor[j] * weights[k * factor.length + j],
        exists ? 0 : NaN,
      );
      // Without the covariance, only a term that rests on one coefficient has an error.
      const estimated = multiples.filter(([j]) => !aliased.has(j));
      const [j, multiple] = estimated.length === 1 ? estimated[0] : [0, NaN];
      const error = covarianceRoot
        ? standardError(contrast, { covarianceRoot, drift })
        : Math.abs(multiple) * (standardErrors?.[first + j] ?? NaN);
      return {
        term: name,
        ...(sets > 1 && { label: classes[k + 1] }),
        estimate: Math.exp(logOddsRatio),
        lower: Math.exp(logOddsRatio - criticalValue * error),
        upper: Math.exp(logOddsRatio + criticalValue * error),
        logOddsRatio,
        standardError: error,
      };
    }),
  );
}

// With enough digits to tell it from 1.
function formatRatio(ratio: number): string {
  if (Number.isNaN(ratio)) return '–';
  const digits = Math.min(8, Math.max(3, 1 - Math.floor(Math.log10(Math.abs(ratio - 1) || 1))));
  return ratio.toPrecision(digits);
}

/** An effect's term, after its class if it has one. */
export function effectName({ term, label }: Pick<Effect, 'term' | 'label'>): string {
  return label === undefined ? term : `${label}: ${term}`;
}

/** An effect as a table shows it: the ratio, and its interval if it has one. */
export function formatEffect({ estimate, lower, upper }: Pick<Effect, 'estimate' | 'lower' | 'upper'>): string {
  return formatRatio(estimate) + (Number.isNaN(lower) ? '' : ` (${formatRatio(lower)} to ${formatRatio(upper)})`);
}

/** The odds ratios of a printed model, if they are few and no step bends the columns. */
export function oddsRatioSheets(state: RegressionEstimates, context: SheetContext): Sheet[] {
  if (state.columns.length > MOST_PRINTED) return [];
  const terms = termsOf(state.columns, context.before);
  if (terms.some(({ variables }) => variables.some(({ bentBy }) => bentBy))) return [];
  const { classes, ordered } = context;
  const subject = classes.length === 2 ? `for ${classes[1]}` : ordered ? 'for a higher grade' : `against ${classes[0]}`;
  const rows = effectsOf(state, terms, context).map((effect) => [effectName(effect), formatEffect(effect)]);
  const { noPValues } = state;
  const header = ['Term', noPValues ? 'Odds ratio' : 'Odds ratio (95% interval)'];
  return [{ title: `Odds ratios ${subject}`, header, rows, notes: noPValues ? [`No intervals: ${noPValues}.`] : [] }];
}
