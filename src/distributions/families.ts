import { listOf, oneOf, type Rule } from '../core/options.js';

/** The parameters of each family. The Pareto is of type I. */
export interface FamilyParams {
  normal: { readonly mean: number; readonly sd: number };
  exponential: { readonly rate: number };
  weibull: { readonly shape: number; readonly scale: number };
  pareto: { readonly shape: number; readonly min: number };
  gamma: { readonly shape: number; readonly scale: number };
  lognormal: { readonly meanlog: number; readonly sdlog: number };
}

/** The name of a family. */
export type Family = keyof FamilyParams;

/** One distribution as plain data. Testing `family` narrows the type of `params`. */
export type Law<Name extends Family = Family> = {
  [Each in Name]: { readonly family: Each; readonly params: FamilyParams[Each] };
}[Name];

/** One formula for each family. Each concern has a table of its own, so that a program bundles only those it uses. */
export type Formulas<Rest extends unknown[]> = {
  readonly [Name in Family]: (params: FamilyParams[Name], ...rest: Rest) => number;
};

/** The names of each family's parameters. */
export const PARAMETER_NAMES: Readonly<Record<Family, readonly string[]>> = {
  normal: ['mean', 'sd'],
  exponential: ['rate'],
  weibull: ['shape', 'scale'],
  pareto: ['shape', 'min'],
  gamma: ['shape', 'scale'],
  lognormal: ['meanlog', 'sdlog'],
};

/** The names of the six families. */
export function allFamilies(): Family[] {
  return Object.keys(PARAMETER_NAMES) as Family[];
}

/** The rule for the name of a family. */
export function aFamily(): Rule {
  return oneOf(...allFamilies());
}

/** The rule for a `families` option. */
export function someFamilies(): Rule {
  return listOf(aFamily(), 1);
}

/** Whether these are a family's parameters and no others: all finite, and all but a mean above 0. */
export function hasValidParams({ family, params }: { family: Family; params: object }): boolean {
  const entries = Object.entries(params);
  const isValid = ([name, value]: [string, number]): boolean =>
    PARAMETER_NAMES[family].includes(name) && Number.isFinite(value) && (value > 0 || name.startsWith('mean'));
  return entries.length === PARAMETER_NAMES[family].length && entries.every(isValid);
}

/** The lower end of a distribution's support. None has an upper end. */
export function lowerEnd(law: Law): number {
  if (law.family === 'pareto') return law.params.min;
  return law.family === 'normal' ? -Infinity : 0;
}
