// Brings the contents of a format 1 file to the present format. Only this file knows how steps used to be saved.

import { roundOutwards } from '../core/disclosure.js';
import type { Warning } from '../core/errors.js';
import type { Label } from '../core/target.js';
import type { FittedStep } from '../recipe/applier.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { findFitted } from '../recipe/fitted.js';
import { declaredLevels, type InputSchema } from '../recipe/input-schema.js';
import type { ModelParts } from '../recipe/model-parts.js';

interface SavedStep {
  readonly kind: string;
  readonly state: { threshold: number; weights: Plain; steps: SavedStep[]; models: SavedStep[]; model?: SavedStep };
}

// Format 1 left the threshold to be worked out: a stack averaged its members', and a user's step had 0.5.
function formatOneThreshold({ kind, state }: SavedStep): number {
  if (kind === 'decisionThreshold') return state.threshold;
  if (kind === 'pipeline') return formatOneThreshold(state.steps[state.steps.length - 1]);
  if (kind !== 'stack') return kind.includes('/') || !state.model ? 0.5 : formatOneThreshold(state.model);
  const thresholds = state.models.map(formatOneThreshold);
  return (fromPlain(state.weights, {} as Reviver) as Float64Array)
    .filter((weight) => weight > 0)
    .reduce((total, weight, i) => total + weight * (thresholds[i] - thresholds[0]), thresholds[0]);
}

// Format 1 kept only each input's exact range, and left the levels to the steps.
function formatOneInputs({ inputs, fitted }: ModelParts): InputSchema {
  const levels = declaredLevels(fitted);
  const ranges = inputs.names.map((_, i) => [inputs.least[i], inputs.greatest[i]]);
  const rounded = ranges.map(([low, high]) => (low <= high ? roundOutwards(low, high) : [low, high]));
  return {
    ...inputs,
    least: Float64Array.from(rounded, ([low]) => low),
    greatest: Float64Array.from(rounded, ([, high]) => high),
    medians: Float64Array.from(rounded, ([low, high]) => low / 2 + high / 2),
    readings: [],
    whole: new Uint8Array(ranges.length),
    categories: inputs.names.flatMap((name, i) => {
      const known = Number.isNaN(inputs.least[i]) && levels.get(name);
      return known ? [{ name, levels: known, reference: known[0] }] : [];
    }),
  };
}

// The file does not say how many patients had a level or a value, and to change one would change the predictions.
function heldOfPatients({ kind, options, state }: FittedStep): string | false {
  const { scale, method } = options as { scale?: string; method?: string };
  const { levels = [] } = (state ?? {}) as { levels?: unknown[] };
  if (kind === 'rangeScale' || (kind === 'mlp' && scale === 'range')) return 'exact extremes';
  if (kind === 'quantileBins' || kind === 'crossEntropyEncoder') return "patients' exact values";
  if (kind === 'impute') return method !== 'mean' && 'exact medians';
  return (kind === 'oneHot' || kind === 'ordinalEncoder') && levels.length > 0 && 'every level, however rare';
}

function formatOneDisclosure(fitted: FittedStep): string | undefined {
  const held = heldOfPatients(fitted);
  if (held) return `its step ${fitted.kind} holds ${held}, from a format 1 file. Fit it again`;
  return findFitted(fitted.state).map(formatOneDisclosure).find(Boolean);
}

const QUOTING_CODES = ['NEW_LEVEL', 'STRAY_GENOTYPE', 'REPEATED_ID'];

function withoutCells(warning: Warning): Warning {
  const message = 'Its message was left out, as in a format 1 file it quoted cells of the training table.';
  return QUOTING_CODES.includes(warning.code) ? { code: warning.code, message } : warning;
}

/** The parts of a format 1 model. Damaged input throws, not always with a `DxError`. */
export function fromFormatOne(model: Plain, reviver: Reviver): ModelParts {
  const { labels, ...rest } = model as { labels: { negative: Label; positive: Label }; fitted: Plain };
  const threshold = formatOneThreshold(rest.fitted as unknown as SavedStep);
  const parts = fromPlain(rest, reviver) as ModelParts;
  const { least, greatest } = parts.inputs;
  return {
    ...parts,
    formatOne: { least, greatest, disclosure: formatOneDisclosure(parts.fitted) },
    warnings: parts.warnings.map(withoutCells),
    inputs: formatOneInputs(parts),
    classes: [labels.negative, labels.positive],
    ordered: false,
    threshold,
  };
}
