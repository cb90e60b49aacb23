// What the figures accept, and how they find their numbers in it.

import { DxError } from '../core/errors.js';
import { aBoolean, aString, checkOption, either, numberThat, type Rules } from '../core/options.js';
import type { Label } from '../core/target.js';
import { countDistinct } from '../metrics/dependence.js';
import type { Study } from '../study/study.js';
import { rivalsOf } from '../study/study-sheets.js';
import type { Metrics } from '../validate/metric-names.js';
import { aLabelOf, aValidation, type Performance, readClass } from '../validate/performance.js';
import type { FigureOptions } from './figure.js';

/** Predictions to draw: a validation, several by name, or a study, which shows its model and what that is compared with. */
export type Results = Performance | Study | Readonly<Record<string, Performance>>;

/** Options of the figures of held-out predictions. */
export interface CurvePlotOptions extends FigureOptions {
  /** The class to set against the rest. Default: the positive one, or of three or more, each in turn. */
  label?: Label;
}

/** One validation's predictions of one class, under the name that the key gives them. */
export interface Series {
  readonly name: string;
  readonly metrics: Metrics;
  readonly truth: Float64Array;
  readonly probability: Float64Array;
  /** How many rows the predictions are of. */
  readonly patients: number;
}

const isPerformance = (value: unknown): value is Performance => aValidation().test(value);
const isStudy = (results: Results): results is Study => 'baselineRecipe' in Object(results);

/** The rules of `CurvePlotOptions`. */
export function curveRules(): Rules<Pick<CurvePlotOptions, 'label'>> {
  return { label: either(aString(), numberThat('a number'), aBoolean()) };
}

/** The validations in some results, with their names. */
export function validationsOf(owner: string, results: Results): [string, Performance][] {
  const named = isPerformance(results) ? { Model: results } : isStudy(results) ? rivalsOf(results) : Object(results);
  const entries = Object.entries<Performance>(named);
  checkOption(owner, 'results', results, {
    allowed: 'a validation, a study, or validations by name',
    test: () => entries.length > 0 && entries.every(([, value]) => isPerformance(value)),
  });
  return entries;
}

/** The curves to draw: each validation's for one class, or with three or more and no `label`, one for each class. */
export function seriesOf(owner: string, results: Results, label?: Label, needsOneClass = false): Series[] {
  const all = validationsOf(owner, results);
  const byClass = label === undefined && !needsOneClass && all[0][1].classes.length > 2;
  const shown = byClass && isStudy(results) ? all.slice(0, 1) : all;
  return shown.flatMap(([name, performance]) => {
    if (label !== undefined) checkOption(owner, 'label', label, aLabelOf(performance));
    const present = performance.classes.filter((_, index) => performance.confusionMatrix[index].some(Boolean));
    return (byClass ? present : [label]).map((each) => {
      const { outcome, probability, row } = readClass(owner, performance, each);
      return {
        name: !byClass ? name : shown.length > 1 ? `${name}, ${each}` : String(each),
        metrics: each === undefined ? performance.metrics : performance.byClass[String(each)],
        truth: outcome,
        probability,
        patients: countDistinct(row),
      };
    });
  });
}

/**
 * The state of a model's first step of one of some kinds. One step's state serves too, and so does whatever `isResult`
 * accepts of things that are neither, such as the result of a bare search.
 */
export function stateOfKind<State extends object>(
  owner: string,
  source: object,
  kinds: readonly string[],
  isResult: (source: object) => boolean = () => false,
): State {
  const { steps = [Object(source)] } = Object(source) as { steps?: readonly { kind?: string }[] };
  const found = steps.find((step) => (step.kind === undefined ? isResult(step) : kinds.includes(step.kind)));
  if (found) return found as State;
  throw new DxError('NO_SUCH_STEP', `${owner} needs a fitted model with ${kinds.join(' or ')} in it.`);
}
