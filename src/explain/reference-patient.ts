// What explanations share: the patient that others are compared with, and the class that is explained.
import { DxError } from '../core/errors.js';
import { aBoolean, aRecord, aString, checkOption, either, numberThat, type Rules } from '../core/options.js';
import { classScores } from '../core/scores.js';
import type { Label } from '../core/target.js';
import { loosely, show, showList } from '../core/text.js';
import { missingColumns } from '../data/header.js';
import { spelling } from '../data/outcome.js';
import type { Table } from '../data/table.js';
import { predictFitted, QUIETLY } from '../recipe/fitted.js';
import { type Input, listInputs } from '../recipe/input-list.js';
import { conformInputs } from '../recipe/inputs.js';
import { aFittedRecipe, type Model } from '../recipe/model.js';

/** Whom to compare with, and for which class. */
export interface ReferenceOptions {
  /** Values of the reference patient. An input that is not given has its training median, or its commonest level. */
  reference?: object;
  /** The class whose probability is meant. Default: the positive one, or of three or more the likeliest. */
  label?: Label;
}

/** The rules of those options. */
export function referenceRules(): Rules<ReferenceOptions> {
  return { reference: aRecord(), label: either(aString(), numberThat('a number'), aBoolean()) };
}

// A misspelt name or level would quietly give another reference patient than the one that was meant.
function refuseSlips(owner: string, model: Model, inputs: readonly Input[], keys: string[], patient: object): void {
  const given = new Set(keys);
  const names = new Set(model.inputs);
  const defaulted = new Set(model.inputs.filter((name) => !given.has(name)).map(loosely));
  const misspelt = keys.filter((key) => !names.has(key) && defaulted.has(loosely(key)));
  if (misspelt.length > 0) throw missingColumns(model.inputs, misspelt);
  const read = conformInputs(model.parts.inputs, [patient]);
  for (const { name, levels, hasRareLevels } of inputs) {
    const level = levels && !hasRareLevels ? read.strings(name)[0] : null;
    if (!levels || level === null || levels.includes(level)) continue;
    const message = `${owner}: "reference" has ${show(level)} for ${show(name)}, whose levels are ${showList(levels, 20)}.`;
    throw new DxError('BAD_OPTION', message, { column: name, option: 'reference' });
  }
}

/** The reference patient of a model, as a record. */
export function referencePatient(owner: string, model: Model, given: object = {}): Record<string, unknown> {
  checkOption(owner, 'model', model, aFittedRecipe());
  const keys = Object.keys(given);
  // A whole patient may be given, with more columns than the model needs. One that shares none is a slip.
  if (keys.length > 0 && !keys.some((key) => model.inputs.includes(key))) throw missingColumns(model.inputs, keys);
  const inputs = listInputs(model.parts);
  const patient = { ...Object.fromEntries(inputs.map(({ name, reference }) => [name, reference])), ...given };
  if (keys.length > 0) refuseSlips(owner, model, inputs, keys, patient);
  return patient;
}

/** The index of the class to explain, where `predicted` is the patient's own label. */
export function classToExplain(owner: string, { classes }: Model, label: Label | undefined, predicted: Label): number {
  if (label === undefined) return classes.length === 2 ? 1 : classes.indexOf(predicted);
  const index = classes.findIndex((each) => spelling(each) === spelling(label));
  if (index >= 0) return index;
  const message = `${owner}: the model has no class ${show(label)}. Its classes are ${showList(classes)}.`;
  throw new DxError('BAD_OPTION', message, { option: 'label' });
}

/** One class's probability for made-up patients, whose columns are those of the model's inputs. */
export function probabilitiesOf(owner: string, { parts }: Model, table: Table, classIndex: number): Float64Array {
  try {
    return classScores(parts, predictFitted(parts.fitted, table, QUIETLY, parts), classIndex);
  } catch (cause) {
    if (!(cause instanceof DxError && cause.code === 'MISSING_VALUE')) throw cause;
    const message = `${owner}: the model keeps no typical value of some input, such as a sequence. Give one in "reference".`;
    throw new DxError('MISSING_VALUE', message, { option: 'reference', cause });
  }
}
