// One patient as a JSON Schema, for validators and form libraries.
import { plausibleRange } from './input-checks.js';
import { type Input, listInputs, optionalInputs } from './input-list.js';
import type { ModelParts } from './model-parts.js';

/** The JSON Schema of one input. Where the input may be missing, its `type` and `enum` include null. */
export interface InputJsonSchema {
  readonly title: string;
  readonly type: string | readonly string[];
  /** For a number: its usual range and its unit, in words. */
  readonly description?: string;
  /** The limits beyond which `predict` refuses a number. They lie well outside the usual range. */
  readonly minimum?: number;
  readonly maximum?: number;
  /** The levels of a category, or the 0 and 1 of a yes or no. */
  readonly enum?: readonly (string | number | null)[];
  /** A typical number. For a category that had rare levels too, and so has no `enum`: its common levels. */
  readonly examples?: readonly (string | number)[];
}

/** The JSON Schema (2020-12) of one patient. Every input is required, and a missing value is written as null. */
export interface PatientSchema {
  readonly $schema: string;
  readonly type: 'object';
  readonly properties: Readonly<Record<string, InputJsonSchema>>;
  readonly required: readonly string[];
}

type Keywords = Omit<InputJsonSchema, 'title'> & { readonly type: string };

function numberKeywords({ range, whole, unit, reference }: Input, [floor, ceiling]: [number, number]): Keywords {
  if (!range) return { type: 'number' };
  const [low, high] = range;
  if (whole && low === 0 && high === 1) return { type: 'integer', enum: [0, 1] };
  const tidy = (value: number): number => Number(value.toPrecision(12));
  return {
    type: 'number',
    description: `Usual range: ${low} to ${high}${unit ? ` ${unit}` : ''}.`,
    ...(Number.isFinite(floor) && { minimum: tidy(floor) }),
    ...(Number.isFinite(ceiling) && { maximum: tidy(ceiling) }),
    examples: [whole ? Math.round(reference as number) : Number((reference as number).toPrecision(3))],
  };
}

/** The schema of the records that a model takes. It uses standard keywords only, so a strict validator accepts it. */
export function patientSchema(parts: ModelParts): PatientSchema {
  const optional = new Set(optionalInputs(parts));
  const keywordsOf = (input: Input, index: number): Keywords => {
    if (input.date) return { type: 'string', description: 'A date, such as 2020-12-31.' };
    if (input.type === 'number') return numberKeywords(input, plausibleRange(parts.inputs, index));
    if (!input.levels?.length) return { type: 'string' };
    return { type: 'string', [input.hasRareLevels ? 'examples' : 'enum']: input.levels };
  };
  const properties = listInputs(parts).map((input, index): [string, InputJsonSchema] => {
    const keywords = keywordsOf(input, index);
    const nullable = { type: [keywords.type, 'null'], ...(keywords.enum && { enum: [...keywords.enum, null] }) };
    return [input.name, { title: input.name, ...keywords, ...(optional.has(input.name) && nullable) }];
  });
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    properties: Object.fromEntries(properties),
    required: [...parts.inputs.names],
  };
}
