import { dot, line, link, ruleX, text } from '@observablehq/plot';
import { sum } from '../core/arrays.js';
import { wholeNumber } from '../core/options.js';
import type { Model } from '../recipe/model.js';
import type { MlpState } from '../steps/models/network/mlp-apply.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { stateOfKind } from './sources.js';
import { BLUE, GUIDE, labelText, ORANGE, seriesStroke, textWidth } from './style.js';

/** Options of `networkPlot`. */
export interface NetworkPlotOptions extends FigureOptions {
  /** Show at most this many inputs, and as many hidden units: those with the largest weights. Default 16. */
  top?: number;
}

interface Edge {
  readonly layer: number;
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

function networksOf(owner: string, model: Model): MlpState {
  return stateOfKind<MlpState>(owner, model, ['mlp']);
}

function strongest(count: number, most: number, strength: (index: number) => number): number[] {
  const strengths = Array.from({ length: count }, (_, index) => strength(index));
  return [...strengths.keys()]
    .sort((a, b) => strengths[b] - strengths[a])
    .slice(0, most)
    .sort((a, b) => a - b);
}

/** A model's network: the width of a line is the size of its weight on the scaled inputs. Of several starts, the first. */
export function networkPlot(model: Model, options: NetworkPlotOptions = {}): Figure {
  const { top = 16 } = checkFigureOptions('networkPlot', options, { top: wholeNumber(1) });
  const { columns, hidden, activation, networks, outputs = 1 } = networksOf('networkPlot', model);
  const { weights } = networks[0];
  const inward = (h: number, j: number): number => weights[h * (columns.length + 1) + j];
  const outward = (k: number, h: number): number => weights[hidden * (columns.length + 1) + k * (hidden + 1) + h];
  const classes = Array.from({ length: outputs }, (_, k) => k);
  const reach = (h: number): number => sum(classes.map((k) => Math.abs(outward(k, h))));
  const units = strongest(hidden, top, reach);
  const inputs = strongest(columns.length, top, (j) =>
    units.reduce((total, h) => total + Math.abs(inward(h, j)) * reach(h), 0),
  );
  const place = (index: number, { length }: readonly number[]): number => (index + 0.5) / length;
  const edges = units.flatMap((h, u): Edge[] => [
    ...inputs.map((j, i) => ({ layer: 0, from: place(i, inputs), to: place(u, units), weight: inward(h, j) })),
    ...classes.map((k) => ({ layer: 1, from: place(u, units), to: place(k, classes), weight: outward(k, h) })),
  ]);
  const largest = Math.max(...edges.map(({ weight }) => Math.abs(weight))) || 1;
  const signs = [
    { label: 'positive weight', stroke: BLUE, strokeWidth: 2, sign: 1 },
    {
      label: `negative weight (widest line: ${largest.toPrecision(2)})`,
      stroke: ORANGE,
      strokeWidth: 2,
      strokeDasharray: '5 3',
      sign: -1,
    },
  ];
  const names = inputs.map((j) => labelText(columns[j]));
  const outputNames = model.classes.slice(-outputs).map((label) => labelText(`P(${label})`, 20));
  const shown = (some: readonly number[], all: number, noun: string): string =>
    `${some.length < all ? `${some.length} of ` : ''}${all} ${noun}`;
  const layers = [
    shown(inputs, columns.length, 'inputs'),
    shown(units, hidden, `${activation} units`),
    outputs > 1 ? 'outputs' : 'output',
  ];
  const nodes = [inputs, units, classes].flatMap((layer, x) => layer.map((_, i) => [x, place(i, layer)]));
  const marks = [
    ...signs.map(({ sign, stroke, strokeDasharray }) =>
      link(
        edges.filter(({ weight }) => Math.sign(weight) === sign),
        {
          x1: 'layer',
          x2: ({ layer }: Edge) => layer + 1,
          y1: 'from',
          y2: 'to',
          stroke,
          strokeDasharray,
          strokeOpacity: 0.75,
          strokeWidth: ({ weight }: Edge) => (4 * Math.abs(weight)) / largest,
        },
      ),
    ),
    dot(nodes, { r: 7, fill: '#fff', stroke: 'currentColor' }),
    text(names, { x: () => 0, y: (_, i) => place(i, inputs), textAnchor: 'end', dx: -12 }),
    text(outputNames, { x: () => 2, y: (_, k) => place(k, classes), textAnchor: 'start', dx: 12 }),
    text(layers, { x: (_, i) => i, y: () => 0, dy: -12, fontWeight: 'bold' }),
  ];
  const [marginLeft, marginRight] = [names, outputNames].map((labels) => Math.max(56, textWidth(labels) + 20));
  return drawFigure(
    {
      name: 'Network diagram',
      marks,
      key: signs,
      marginLeft,
      marginRight,
      marginTop: 26,
      marginBottom: 6,
      width: marginLeft + marginRight + 360,
      height: 40 + 24 * Math.max(inputs.length, units.length, outputs, 6),
      x: { axis: null, domain: [0, 2] },
      y: { axis: null, domain: [1, 0] },
    },
    options,
  );
}

/** How a model's networks trained: the objective of each start by epoch, or with early stopping both sets' errors. */
export function lossPlot(model: Model, options: FigureOptions = {}): Figure {
  checkFigureOptions('lossPlot', options, {});
  const { networks } = networksOf('lossPlot', model);
  const [{ history, validationHistory }] = networks;
  const stoppedEarly = validationHistory.length > 0;
  // The objective is a sum and the validation loss a mean, so each is shown as a share of its start.
  const series = stoppedEarly
    ? [history, validationHistory].map((values, i) => ({
        label: i ? 'held-back rows' : 'training rows',
        values: values.map((value) => value / values[0]),
      }))
    : networks.map((network, i) => ({ label: `start ${i + 1}`, values: network.history }));
  const key = series.map(({ label }, i) => ({ label, ...seriesStroke(i) }));
  const marks = series.map(({ values }, i) =>
    line(values, { x: (_, epoch) => epoch, y: (value) => value, ...seriesStroke(i) }),
  );
  const kept = stoppedEarly ? [validationHistory.indexOf(validationHistory.reduce((a, b) => Math.min(a, b)))] : [];
  return drawFigure(
    {
      name: 'Loss by epoch',
      marks: [...marks, ruleX(kept, GUIDE)],
      key: stoppedEarly ? [...key, { label: 'weights kept', ...GUIDE }] : key.length > 1 ? key : [],
      x: { label: 'Epoch', tickFormat: 'd' },
      y: {
        label: stoppedEarly ? 'Loss, as a share of its start' : 'Summed loss plus penalty',
        zero: true,
        nice: true,
        grid: true,
      },
    },
    options,
  );
}
