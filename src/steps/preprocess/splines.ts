import { FEWEST_PATIENTS, safeQuantile } from '../../core/disclosure.js';
import { aRecord, either, listOf, numberThat, type Rule, recordOf, wholeNumber } from '../../core/options.js';
import { showList } from '../../core/text.js';
import { refuseRepeatedNames } from '../../data/header.js';
import { patientsOf, presentValues, type Visits } from '../../data/patients.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type SplinesState, splineNames, splinesApplier } from './splines-apply.js';

/** How many knots, or where they are. */
export type Knots = number | readonly number[];

/** Options of `splines`. */
export interface SplinesOptions extends ColumnOptions {
  /**
   * A count from 3 to 7, which sits at Harrell's quantiles, or the knots themselves; for all the columns, or by name,
   * as in `{ age: [30, 50, 70], crp: 5 }`. Default 4.
   */
  knots?: Knots | Readonly<Record<string, Knots>>;
}

const DEFAULT_KNOTS = 4;

function isByName(knots: SplinesOptions['knots']): knots is Readonly<Record<string, Knots>> {
  return aRecord().test(knots);
}

function someKnots(): Rule {
  const rising: Rule = {
    allowed: 'three or more rising numbers',
    test: (value) =>
      listOf(numberThat('a number'), 3).test(value) &&
      (value as number[]).every((knot, k, all) => k === 0 || knot > all[k - 1]),
  };
  const knots = either(wholeNumber(3, 7), rising);
  return either(knots, recordOf(knots, 'an object of those by column'));
}

// Harrell's quantiles, smoothed so that none is one patient's value. Ties may leave fewer distinct knots.
function placeKnots(sorted: Float64Array, count: number): number[] {
  const outer = count === 3 ? 0.1 : count < 7 ? 0.05 : 0.025;
  const shares = Array.from({ length: count }, (_, k) => outer + (k * (1 - 2 * outer)) / (count - 1));
  // Under 100 rows, his outer knots are the fifth value from each end.
  const fifth = (FEWEST_PATIENTS - 1) / (sorted.length - 1);
  if (sorted.length < 100 && fifth < shares[1]) {
    shares[0] = fifth;
    shares[count - 1] = 1 - fifth;
  }
  return [...new Set(shares.map((share) => safeQuantile(sorted, share)))].sort((a, b) => a - b);
}

function knotsOf(values: Float64Array, asked: Knots, patients: Visits | undefined): readonly number[] {
  if (typeof asked !== 'number') return asked;
  const sorted = presentValues(values, patients).sort();
  const distinct = sorted.reduce((count, value, i) => count + Number(value !== sorted[i - 1]), 0);
  // A curve with k knots has k coefficients, counting the intercept, so it takes that many distinct values.
  const count = Math.min(asked, distinct, Math.floor(sorted.length / FEWEST_PATIENTS));
  return count >= 3 ? placeKnots(sorted, count) : [];
}

/**
 * Lets a linear model bend: restricted cubic splines, as R's `rms::rcs`. A column `age` stays, and gains `age'`,
 * `age''` and so on. One with too few distinct values for three knots stays straight. Gaps stay gaps.
 */
export const splines: TransformFactory<'splines', SplinesOptions, SplinesState> = /* @__PURE__ */ defineStep({
  applier: splinesApplier,
  description: 'restricted cubic splines',
  checkOptions(options: SplinesOptions) {
    const checked = checkColumnOptions('splines', options, { knots: someKnots() });
    if (!isByName(checked.knots)) return checked;
    return { ...checked, knots: structuredClone(checked.knots) };
  },
  usesOutcome: false,
  fit(data, options, { warn }) {
    const { table } = data;
    const patients = patientsOf(data);
    const { knots: asked = DEFAULT_KNOTS } = options;
    const byName = new Map(isByName(asked) ? Object.entries(asked) : []);
    const otherwise = isByName(asked) ? DEFAULT_KNOTS : asked;
    const named = isByName(asked) && !options.except ? [...byName.keys(), ...(options.columns ?? [])] : options.columns;
    const positions = chooseColumns(table, { ...options, columns: named });
    const columns: string[] = [];
    const knots: Float64Array[] = [];
    const straight: string[] = [];
    visitColumns(table, positions, (values, j) => {
      const name = table.names[positions[j]];
      const found = knotsOf(values, byName.get(name) ?? otherwise, patients);
      (found.length >= 3 ? columns : straight).push(name);
      if (found.length >= 3) knots.push(Float64Array.from(found));
    });
    if (named && straight.length > 0) {
      const message = `splines left ${showList(straight)} straight: too few rows or distinct values for three knots.`;
      warn('FEW_VALUES', `${message} Give the knots yourself in "knots".`, { column: straight[0], option: 'knots' });
    }
    refuseRepeatedNames(table.names.concat(splineNames({ columns, knots }).flat()));
    return { columns, knots };
  },
});
