import { type LineOptions, line, type Markish, type ScaleOptions } from '@observablehq/plot';
import { extent } from '../core/arrays.js';
import { formatNumber, printable } from '../core/display.js';

/** How one series is drawn. */
export interface Stroke {
  readonly stroke: string;
  readonly strokeDasharray?: string;
  readonly strokeWidth: number;
}

// Okabe and Ito's colours, which colour-blind readers can tell apart. The dashes do the same in grey.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#000000', '#cc79a7', '#e69f00'];
const DASHES = [undefined, '7 3', '2 2', '9 3 2 3', '4 4', '12 3', '1 4'];
const PIXELS_PER_CHARACTER = 6.8;
const USUAL_PIXELS_PER_CHARACTER = 6.4;

/** The width of the figures in a report. A phone shows it at about full size, so the text stays legible. */
export const NARROW = 340;

/** The main colour. */
export const BLUE = '#0072b2';

/** The colour that contrasts with it. */
export const ORANGE = '#d55e00';

/** For lines of reference, such as chance. */
export const GUIDE: Stroke = { stroke: '#777777', strokeDasharray: '3 3', strokeWidth: 1 };

/** The look of the series at an index. */
export function seriesStroke(index: number): Stroke {
  return { stroke: COLOURS[index % COLOURS.length], strokeDasharray: DASHES[index % DASHES.length], strokeWidth: 2 };
}

/** A user's text as a label: printable, and cut in the middle if long, as names often differ only at the end. */
export function labelText(text: unknown, most = 32): string {
  const characters = [...printable(String(text)).replaceAll('\u00a0', ' ')];
  if (characters.length <= most) return characters.join('');
  return `${characters.slice(0, Math.ceil(most / 2)).join('')}…${characters.slice(1 - Math.floor(most / 2)).join('')}`;
}

/** About how wide the longest of some labels is, in pixels. There is no font to measure outside a browser. */
export function textWidth(labels: readonly string[]): number {
  return Math.ceil(PIXELS_PER_CHARACTER * Math.max(0, ...labels.map(({ length }) => length)));
}

/** About how many characters fit in a width. */
export function charactersIn(width: number): number {
  return Math.max(4, Math.floor(width / USUAL_PIXELS_PER_CHARACTER));
}

/** The words of a text, in lines of at most so many characters. */
export function wrapText(text: string, most: number): string[] {
  return labelText(text, Infinity).match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, 'gu')) ?? [];
}

// More points than this cannot be seen, and only swell the file.
const MOST_POINTS = 1000;

/** Evenly spaced items of a long list, with its first and last. */
export function downsample<Item>(items: readonly Item[]): Item[] {
  const step = Math.ceil(items.length / MOST_POINTS);
  return items.filter((_, i) => i % step === 0 || i === items.length - 1);
}

/** A line through pairs of numbers. It breaks off under `floor`. */
export function curve(x: ArrayLike<number>, y: ArrayLike<number>, look: LineOptions, floor = -Infinity): Markish {
  return line(downsample(Array.from(x, (value, i) => [value, y[i] < floor ? NaN : y[i]])), look);
}

/** An axis of whole numbers up to a count, with no ticks between them. */
export function countAxis(label: string, count: number): ScaleOptions {
  return { label, tickFormat: 'd', ticks: Math.min(8, Math.max(1, count - 1)) };
}

/** The axis of a marker with these values. With `logUnit`, it is even in log(1 + x / logUnit). */
export function markerAxis(label: string, x: ArrayLike<number>, logUnit?: number): ScaleOptions {
  const axis = { label: labelText(label, 36), ticks: 4, tickFormat: formatNumber };
  if (!logUnit) return axis;
  const [least, greatest] = extent(x);
  const count = Math.floor(Math.log10(greatest / logUnit)) + 1;
  const powers = Array.from({ length: count }, (_, i) => logUnit * 10 ** i).filter((_, i) => count <= 5 || i % 2 === 1);
  const within = (ticks: number[]): number[] => ticks.filter((tick) => tick >= least && tick <= greatest);
  const sparse = within([0, ...powers]);
  // One or two powers of ten are no scale to read a value from.
  const between = powers.flatMap((power) => [power, 2 * power, 5 * power]);
  const ticks = sparse.length > 2 ? sparse : within([0, logUnit / 2, ...between]);
  return { ...axis, label: `${axis.label} (log scale)`, type: 'symlog', constant: logUnit, ticks };
}
