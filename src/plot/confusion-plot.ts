import { cell, text } from '@observablehq/plot';
import { sum } from '../core/arrays.js';
import { aRecord } from '../core/options.js';
import type { Classes, Label, Labels } from '../core/target.js';
import type { Study } from '../study/study.js';
import type { Performance } from '../validate/performance.js';
import { patientMatrix } from '../validate/sheets.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { validationsOf } from './sources.js';
import { labelText, NARROW, textWidth } from './style.js';

const LEAST_CELL = 36;
const GREATEST_CELL = 100;
const ROOM_FOR_SHARE = 48;

// Bare codes say nothing of which class is which.
function namesOf({ classes }: Classes, labels: Labels | undefined): readonly Label[] {
  if (classes.length > 2) return classes;
  if (labels) return [labels.negative, labels.positive];
  return classes.every((label, index) => label === index || label === Boolean(index))
    ? ['Negative', 'Positive']
    : classes;
}

/** The confusion matrix in whole patients, shaded by each true class's shares. `labels` renames two classes. */
export function confusionPlot(result: Performance | Study, options: FigureOptions & { labels?: Labels } = {}): Figure {
  const [[, performance]] = validationsOf('confusionPlot', result);
  const { labels } = checkFigureOptions('confusionPlot', options, { labels: aRecord() });
  const { predictions, confusionMatrix } = performance;
  const repeats = predictions.has('repeat') ? new Set(predictions.numbers('repeat')).size : 1;
  const cells = patientMatrix(performance).flatMap((counts, y) =>
    counts.map((count, x) => ({ x, y, count, share: confusionMatrix[y][x] / (sum(confusionMatrix[y]) || 1) })),
  );
  const names = namesOf(performance, labels).map((label) => labelText(label, 13));
  // A 2 x 2 table leads with the positive class.
  const domain = names.length === 2 ? [1, 0] : [...names.keys()];
  const axis = { type: 'band' as const, domain, tickFormat: (i: number) => names[i], line: false, tickSize: 0 };
  const marginLeft = textWidth(names) + 36;
  const marginRight = 8;
  const { width = Math.max(NARROW, marginLeft + marginRight + LEAST_CELL * names.length) } = options;
  const size = Math.min(GREATEST_CELL, (width - marginLeft - marginRight) / names.length);
  const isCrowded = textWidth(names) > size;
  const marginBottom = isCrowded ? textWidth(names) + 30 : 42;
  const shareOf = (share: number): string =>
    size < ROOM_FOR_SHARE ? '' : `\n${(100 * share).toFixed(0)}%${names.length === 2 ? ' of row' : ''}`;
  return drawFigure(
    {
      name: 'Confusion matrix',
      marginLeft,
      marginRight,
      marginBottom,
      width,
      height: Math.round(14 + size * names.length + marginBottom),
      x: {
        ...axis,
        tickRotate: isCrowded ? -90 : 0,
        label: repeats > 1 ? `Predicted (rounded mean of ${repeats} repeats)` : 'Predicted class',
      },
      y: { ...axis, label: 'True class' },
      color: { domain: [0, 1], range: ['#f7fbfe', '#6db3e0'] },
      marks: [
        cell(cells, { x: 'x', y: 'y', fill: 'share' }),
        text(cells, {
          x: 'x',
          y: 'y',
          text: ({ count, share }) => `${count}${shareOf(share)}`,
          fontSize: 14,
          lineHeight: 1.3,
        }),
      ],
    },
    options,
  );
}
