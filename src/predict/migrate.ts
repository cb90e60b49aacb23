// Brings the contents of a format 1 file to the present format. Only this file knows how steps used to be saved.
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';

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

/** A format 1 model as the present format holds it. Damaged input throws, not always with a `DxError`. */
export function fromFormatOne(model: Plain): Plain {
  const { labels, ...rest } = model as { labels: { negative: Plain; positive: Plain }; fitted: Plain };
  return {
    ...rest,
    classes: [labels.negative, labels.positive],
    ordered: false,
    threshold: formatOneThreshold(rest.fitted as unknown as SavedStep),
  };
}
