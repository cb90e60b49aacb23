// A model's inputs one by one, for forms, schemas and explanations.
import { DxError } from '../core/errors.js';
import { applyFitted, predictFitted, QUIETLY } from './fitted.js';
import { readingsOf } from './input-schema.js';
import { conformInputs } from './inputs.js';
import type { ModelParts } from './model-parts.js';

/** One input of a model. */
export interface Input {
  readonly name: string;
  /** A measurement, one of some labels, or free text such as a sequence. */
  readonly type: 'number' | 'category' | 'text';
  /** For a number: the training range, rounded outwards. */
  readonly range?: readonly [number, number];
  /** For a number: whether every training value was whole. With the range [0, 1], it is a yes or no. */
  readonly whole?: boolean;
  /** For a number: the unit that the training cells were written with, if any. */
  readonly unit?: string;
  /** For a number: it is a date, counted in days since 1970. */
  readonly date?: boolean;
  /** For a category: training had other levels too, each in fewer than five patients. */
  readonly hasRareLevels?: boolean;
  /** For a category: the levels that the model knows. */
  readonly levels?: readonly string[];
  /** The smoothed median, or the commonest level. It is null for free text, and where there is none. */
  readonly reference: number | string | null;
}

/** The inputs of a model, in the order of `model.inputs`. */
export function listInputs({ inputs }: Pick<ModelParts, 'inputs'>): Input[] {
  const categories = new Map(inputs.categories.map((category) => [category.name, category]));
  const readings = readingsOf(inputs);
  return inputs.names.map((name, i): Input => {
    const category = categories.get(name);
    if (category) {
      const { levels, hasRareLevels, reference = null } = category;
      return { name, type: 'category', levels: [...levels], hasRareLevels, reference };
    }
    if (Number.isNaN(inputs.least[i])) return { name, type: 'text', reference: null };
    if (inputs.least[i] > inputs.greatest[i]) return { name, type: 'number', reference: null };
    const range = [inputs.least[i], inputs.greatest[i]] as const;
    const { unit, date } = readings.get(i) ?? {};
    const written = { ...(unit && { unit }), ...(date && { date: true }) };
    return { name, type: 'number', range, whole: inputs.whole[i] === 1, ...written, reference: inputs.medians[i] };
  });
}

// Free text has no reference value. This one is also a valid sequence.
const SOME_TEXT = 'A';

/** The inputs that may be missing. Steps do not declare that, so the model is tried with gaps. */
export function optionalInputs(parts: ModelParts): string[] {
  const inputs = listInputs(parts);
  const accepts = (blank: readonly Input[]): boolean => {
    const record = Object.fromEntries([
      ...inputs.map(({ name, type, reference }) => [name, reference ?? (type === 'number' ? 0 : SOME_TEXT)]),
      ...blank.map(({ name }) => [name, null]),
    ]);
    try {
      (parts.outputs ? applyFitted : predictFitted)(parts.fitted, conformInputs(parts.inputs, [record]), QUIETLY);
      return true;
    } catch (error) {
      if (error instanceof DxError) return false;
      throw error;
    }
  };
  // Halving settles the usual cases, all or nearly all, in a few tries. The limit spares a wide model with none.
  let tries = 1 + Math.ceil(2e5 / inputs.length);
  const search = (some: readonly Input[]): readonly Input[] => {
    if (some.length === 0 || tries-- <= 0) return [];
    if (accepts(some)) return some;
    const half = some.length >> 1;
    return half === 0 ? [] : [...search(some.slice(0, half)), ...search(some.slice(half))];
  };
  return search(inputs).map(({ name }) => name);
}
