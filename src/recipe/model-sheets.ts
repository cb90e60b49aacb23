// How a fitted recipe shows itself.

import { formatNumber, type Sheet } from '../core/display.js';
import { labelsOf } from '../core/target.js';
import { plural, show, showList } from '../core/text.js';
import type { FittedStep } from './applier.js';
import { sheetsOf } from './final-model.js';
import { innerOf } from './fitted.js';
import { type Input, listInputs } from './input-list.js';
import type { ModelParts } from './model-parts.js';

const MOST_INPUTS = 30;

function stepsInWords(fitted: FittedStep): string {
  const inner = innerOf(fitted).map(stepsInWords);
  if (fitted.applier.sequential) return inner.join(' → ');
  return inner.length > 0 ? `${fitted.kind}(${inner.join(', ')})` : fitted.kind;
}

function valuesInWords({ range, unit, levels, date }: Input): string {
  if (levels) return showList(levels, 4);
  return range && !date ? `${range[0]} to ${range[1]}${unit ? ` ${unit}` : ''}` : '';
}

function titleOf(parts: ModelParts): string {
  const inputs = plural(parts.inputs.names.length, 'input');
  if (parts.outputs) return `Transformer of ${inputs} into ${plural(parts.outputs.length, 'column')}`;
  if (parts.classes.length > 2)
    return `Model of ${showList(parts.classes, 10)}${parts.ordered ? ', in order,' : ''} from ${inputs}`;
  const { negative, positive } = labelsOf(parts);
  return `Model of ${show(positive)} against ${show(negative)} from ${inputs}`;
}

/** A fitted recipe's steps, threshold, inputs and warnings. None of it is any one patient's. */
export function modelSheets(parts: ModelParts): Sheet[] {
  const { fitted, threshold, prevalence, outputs, classes, warnings } = parts;
  const inputs = listInputs(parts);
  const hidden = inputs.length - MOST_INPUTS;
  const notes = [`Steps: ${stepsInWords(fitted)}`];
  if (!outputs && classes.length === 2) notes.push(`Threshold: ${formatNumber(threshold)}`);
  if (prevalence !== undefined) notes.push(`Risk is for a prevalence of ${formatNumber(prevalence)}`);
  return [
    { title: titleOf(parts), notes },
    {
      header: ['Input', 'Type', 'Usual values'],
      rows: inputs
        .slice(0, MOST_INPUTS)
        .map((input) => [input.name, input.date ? 'date' : input.type, valuesInWords(input)]),
      notes: hidden > 0 ? [`… ${plural(hidden, 'more input')}`] : [],
    },
    ...sheetsOf(fitted, parts),
    { notes: warnings.map(({ message }) => message) },
  ];
}
