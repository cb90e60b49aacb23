import { dot, extent, indicesWhere } from '../../../core/arrays.js';
import type { Random } from '../../../core/random.js';
import type { Design } from '../design.js';
import { type Architecture, isBias, weightCount } from './network.js';

/** How the weights start: scaled to the inputs, by Nguyen and Widrow's rule, or uniform within ± a number. */
export type Init = 'scaled' | 'nguyenWidrow' | number;

// Each hidden unit's input sum has a spread of about 1/2. The rule sees only the rows' lengths, which a rotation keeps.
function scaledStart(design: Design, { hidden, activation, outputs = 1 }: Architecture, draw: Random): Float64Array {
  const { width, rowCount } = design;
  const column = new Float64Array(rowCount);
  let meanSquare = 0;
  for (let j = 0; j < width; j++) {
    design.read(j, column, 0);
    meanSquare += dot(column, column) / rowCount;
  }
  const gain = activation === 'logsig' ? 2 : 1;
  const inputReach = gain * Math.sqrt(0.75 / (meanSquare || 1));
  const outputReach = gain * Math.sqrt(0.75 / hidden);
  const weights = new Float64Array(weightCount(width, hidden, outputs));
  for (let i = 0; i < weights.length - 1; i++) {
    weights[i] = draw() * (isBias(i, width, hidden) ? gain / 2 : i < hidden * (width + 1) ? inputReach : outputReach);
  }
  return weights;
}

// Spreads the units' active regions over the inputs' ranges, as MATLAB's initnw.
function nguyenWidrowLayer(
  layer: Float64Array,
  units: number,
  ranges: [number, number][],
  activeWidth: number,
  draw: Random,
): void {
  const varying = indicesWhere(ranges.length, (j) => ranges[j][1] > ranges[j][0]);
  const length = 0.7 * activeWidth * units ** (1 / Math.max(1, varying.length));
  const direction = new Float64Array(varying.length);
  for (let unit = 0; unit < units; unit++) {
    for (let k = 0; k < varying.length; k++) direction[k] = draw();
    const stretch = length / Math.sqrt(dot(direction, direction) || 1);
    const place = units > 1 ? (2 * unit) / (units - 1) - 1 : 0;
    const start = unit * (ranges.length + 1);
    let bias = length * place * Math.sign(direction[0] ?? 1);
    for (let k = 0; k < varying.length; k++) {
      const range = ranges[varying[k]];
      const weight = (2 * stretch * direction[k]) / (range[1] - range[0]);
      layer[start + varying[k]] = weight;
      bias -= (weight * (range[1] + range[0])) / 2;
    }
    layer[start + ranges.length] = bias;
  }
}

function nguyenWidrowStart(
  design: Design,
  { hidden, activation, outputs = 1 }: Architecture,
  draw: Random,
): Float64Array {
  const column = new Float64Array(design.rowCount);
  const ranges = Array.from({ length: design.width }, (_, j) => {
    design.read(j, column, 0);
    return extent(column);
  });
  const weights = new Float64Array(weightCount(design.width, hidden, outputs));
  const isTanh = activation === 'tanh';
  nguyenWidrowLayer(weights, hidden, ranges, isTanh ? 2 : 4, draw);
  const outputLayer = weights.subarray(hidden * (design.width + 1));
  nguyenWidrowLayer(outputLayer, outputs, new Array(hidden).fill([isTanh ? -1 : 0, 1]), 4, draw);
  return weights;
}

/** A network's first weights. */
export function startingWeights(design: Design, architecture: Architecture, init: Init, random: Random): Float64Array {
  const draw = (): number => 2 * random() - 1;
  if (init === 'scaled') return scaledStart(design, architecture, draw);
  if (init === 'nguyenWidrow') return nguyenWidrowStart(design, architecture, draw);
  return new Float64Array(weightCount(design.width, architecture.hidden, architecture.outputs)).map(
    () => init * draw(),
  );
}
