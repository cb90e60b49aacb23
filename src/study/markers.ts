// What a study keeps of its leading markers, so that a report can draw them without any patient's value.
import { DxError } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import { commonLevels } from '../data/levels.js';
import { patientsOf } from '../data/patients.js';
import { type ClassDensity, classDensities } from '../density/class-densities.js';
import { type EffectCurve, effectCurve } from '../explain/effect-curve.js';
import { listInputs } from '../recipe/input-list.js';
import type { Model } from '../recipe/model.js';
import { classNames } from './class-names.js';
import { holdsCodes } from './describe-data.js';

/** One of the features that matter most. */
export interface Marker {
  readonly name: string;
  /** How a measurement is spread in each class. Empty for a category. */
  readonly densities: readonly ClassDensity[];
  /** The probability of the positive class, or of each of three or more, as the marker changes. */
  readonly effects: readonly EffectCurve[];
}

const MOST_MARKERS = 4;

function effectsOf(model: Model, name: string, values: readonly (number | string)[]): EffectCurve[] {
  if (values.length < 2 || !model.parts.inputs.names.includes(name)) return [];
  // A model that also takes a sequence or other free text has no typical patient to start from.
  if (listInputs(model.parts).some(({ type }) => type === 'text')) return [];
  try {
    return model.classes
      .slice(model.classes.length === 2 ? 1 : 0)
      .map((label) => effectCurve(model, name, { label, values }));
  } catch (error) {
    // Nor has one that cannot fill in an input with no common level.
    if (error instanceof DxError) return [];
    throw error;
  }
}

/** Summaries of the first few of some features. */
export function describeMarkers(data: Dataset, model: Model, ranked: readonly string[]): Marker[] {
  const { table, outcome } = data;
  const names = classNames(data);
  const named = (effect: EffectCurve): EffectCurve => ({ ...effect, label: names[data.classes.indexOf(effect.label)] });
  return ranked
    .filter((name) => table.kind(name) !== 'text')
    .slice(0, MOST_MARKERS)
    .map((name) => {
      if (table.kind(name) !== 'numeric' || holdsCodes(table.numbers(name))) {
        const levels = commonLevels(table, table.position(name), patientsOf(data)).map(([level]) => level);
        return { name, densities: [], effects: effectsOf(model, name, levels).map(named) };
      }
      const densities = classDensities(table.numbers(name), outcome).map((each) => ({
        ...each,
        label: names[Number(each.label)],
      }));
      return { name, densities, effects: effectsOf(model, name, densities[0]?.x ?? []).map(named) };
    });
}
