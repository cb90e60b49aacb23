import { DxError, type Warn } from '../core/errors.js';
import type { Target } from '../core/target.js';
import { show, showList } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import { sameClass } from '../data/outcome.js';
import type { Model } from '../recipe/model.js';

type Known = Pick<Model, 'classes' | 'ordered' | 'labels'>;

function matchPositiveClass(owner: string, { labels }: Known, data: Dataset, warn: Warn): void {
  const { positive, negative } = data.labels;
  if (sameClass(positive, labels.positive)) return;
  const both = `model detects ${show(labels.positive)}, but the data's positive class is ${show(positive)}`;
  if (sameClass(positive, labels.negative) || sameClass(negative, labels.positive)) {
    throw new DxError(
      'BAD_OUTCOME',
      `${owner}: the ${both}. Set "positive" to ${show(negative)}, or recode the outcome.`,
      { column: data.outcomeName, option: 'positive' },
    );
  }
  warn('OTHER_LABELS', `The ${both}. They were taken to be the same.`, { column: data.outcomeName });
}

/** The data's outcome in the model's terms. Of three or more classes, the data may list them otherwise, or lack some. */
export function matchClasses(owner: string, model: Known, data: Dataset, warn: Warn): Target {
  const { classes, ordered } = model;
  if (classes.length === 2 && data.classes.length === 2) {
    matchPositiveClass(owner, model, data, warn);
    return data;
  }
  const positions = data.classes.map((label) =>
    classes.includes(label) ? classes.indexOf(label) : classes.findIndex((known) => sameClass(known, label)),
  );
  const unknown = data.classes.filter((_, index) => positions[index] < 0);
  if (unknown.length === 0) return { classes, ordered, outcome: data.outcome.map((index) => positions[index]) };
  throw new DxError(
    'BAD_OUTCOME',
    `${owner}: the model knows the classes ${showList(classes)}, but the data also has ${showList(unknown)}. Recode the outcome, or leave those rows out.`,
    { column: data.outcomeName },
  );
}
