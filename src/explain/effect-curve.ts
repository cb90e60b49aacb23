import { indexOfMax, range } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { aString, checkOption, checkOptions, either, listOf, numberThat } from '../core/options.js';
import type { Label } from '../core/target.js';
import { show } from '../core/text.js';
import { missingColumns } from '../data/header.js';
import { type Input, listInputs } from '../recipe/input-list.js';
import { conformInputs } from '../recipe/inputs.js';
import type { Model } from '../recipe/model.js';
import {
  classToExplain,
  probabilitiesOf,
  type ReferenceOptions,
  referencePatient,
  referenceRules,
} from './reference-patient.js';

/** Options of `effectCurve`. */
export interface EffectCurveOptions extends ReferenceOptions {
  /** The values to try. Default: every level, or steps across the training range. */
  values?: readonly (number | string)[];
}

/** How a probability changes with one input, while the others stay as the reference patient has them. */
export interface EffectCurve {
  readonly name: string;
  /** The class whose probability is given. */
  readonly label: Label;
  readonly values: readonly (number | string)[];
  /** The probability at each value. */
  readonly probability: readonly number[];
}

const OWNER = 'effectCurve';
const STEPS = 50;

function valuesToTry({ name, levels, range: ends, whole }: Input): readonly (number | string)[] {
  if (levels?.length) return levels;
  if (!ends)
    throw new DxError('BAD_OPTION', `${OWNER}: the model keeps no range or levels of ${show(name)}. Give "values".`, {
      option: 'values',
      column: name,
    });
  const steps = Array.from(range(STEPS + 1), (step) => ends[0] + ((ends[1] - ends[0]) * step) / STEPS);
  return whole ? [...new Set(steps.map(Math.round))] : steps;
}

/** The probability as one input runs over its range, for a patient who is otherwise typical. It needs only the model. */
export function effectCurve(model: Model, name: string, options: EffectCurveOptions = {}): EffectCurve {
  const rules = { ...referenceRules(), values: listOf(either(numberThat('a number'), aString()), 1) };
  const { reference, label, values: asked } = checkOptions(OWNER, options, rules);
  const typical = referencePatient(OWNER, model, reference);
  checkOption(OWNER, 'name', name, aString());
  const input = listInputs(model.parts).find((each) => each.name === name);
  if (!input) throw missingColumns(model.inputs, [name]);
  const values = asked ?? valuesToTry(input);
  const alone = conformInputs(model.parts.inputs, [typical]);
  const likeliest = indexOfMax(model.classes.map((_, index) => probabilitiesOf(OWNER, model, alone, index)[0]));
  const classIndex = classToExplain(OWNER, model, label, model.classes[likeliest]);
  const table = conformInputs(
    model.parts.inputs,
    values.map((value) => ({ ...typical, [name]: value })),
  );
  return {
    name,
    label: model.classes[classIndex],
    values,
    probability: Array.from(probabilitiesOf(OWNER, model, table, classIndex)),
  };
}
