// Every figure is drawn the same way everywhere: Observable Plot into a detached element, and from there to text.
import { type Markish, type PlotOptions, plot, text } from '@observablehq/plot';
import { drawingDocument, innerMarkup } from '#dom';
import { escapeMarkup, showingAs } from '../core/display.js';
import { aString, checkOptions, type Rules, wholeNumber } from '../core/options.js';
import { type LegendEntry, legendOf } from './legend.js';
import { charactersIn, labelText, textWidth, wrapText } from './style.js';

/** A drawn figure. It shows itself in a Deno notebook, and `String(figure)` is its SVG. */
export interface Figure {
  /** A complete SVG document, which may also stand inside a page. */
  readonly svg: string;
  readonly width: number;
  readonly height: number;
  /** Puts the figure in an element of a page, in place of what was there. */
  mount(element: { innerHTML: string }): void;
}

/** The options of every figure. */
export interface FigureOptions {
  /** A heading above the figure. Default: none. */
  title?: string;
  /** In pixels. */
  width?: number;
  height?: number;
}

/** What a kind of figure gives to be drawn. */
export interface Drawing extends Omit<PlotOptions, 'title' | 'marks'> {
  /** What the figure shows, for screen readers. */
  readonly name: string;
  readonly marks: Markish[];
  readonly key?: readonly LegendEntry[];
  /** Where `y` is a row's index: the text above each row, at the left and at the right. */
  readonly rows?: readonly { readonly name: string; readonly note: string }[];
}

/** A finished part of a figure. */
export interface Part {
  readonly markup: string;
  readonly width: number;
  readonly height: number;
}

const FONT = 'font-family="Helvetica, Arial, sans-serif" font-size="12"';
const TITLE_LINE = 18;

/** Checks a figure's own options and the common ones. */
export function checkFigureOptions<Options extends FigureOptions>(
  owner: string,
  given: Options,
  rules: Rules<Omit<Options, keyof FigureOptions>>,
): Options {
  return checkOptions(owner, given, {
    ...rules,
    title: aString(),
    width: wholeNumber(160),
    height: wholeNumber(120),
  } as Rules<Options>);
}

function rowLabels(rows: NonNullable<Drawing['rows']>, width: number): Markish {
  // The white edge keeps grid lines out of the letters.
  const look = { y: (_: unknown, i: number) => i, dy: -14, fill: 'currentColor', stroke: '#fff', strokeWidth: 4 };
  const names = rows.map(({ name, note }) => labelText(name, charactersIn(width - 0.9 * textWidth([note]) - 44)));
  const notes = rows.map(({ note }) => note);
  return [
    text(names, { ...look, frameAnchor: 'left', dx: -10 }),
    text(notes, { ...look, frameAnchor: 'right', dx: 10, fill: '#444' }),
  ];
}

/** One plot, with axis labels centred as in a journal. */
export function drawPart({ name, key, rows, marks, x, y, width = 480, height = 320, ...rest }: Drawing): Part {
  const axis = { labelAnchor: 'center', labelArrow: 'none', line: true } as const;
  const node = plot({
    marginTop: 14,
    marginRight: 20,
    marginBottom: 42,
    marginLeft: 58,
    ...rest,
    marks: [...marks, rows && rowLabels(rows, width)],
    document: drawingDocument(),
    width,
    height,
    x: { ...axis, ...x },
    y: { ...axis, ...y },
  });
  // Plot's style sheet is left behind, so that a page with a strict content security policy shows the same picture.
  node.querySelector('style')?.remove();
  return { markup: `<g fill="currentColor" text-anchor="middle">${innerMarkup(node)}</g>`, width, height };
}

/** Parts in a grid, row by row. They must be of one size. */
export function arrange(parts: readonly Part[], columns: number): Part {
  const [{ width, height }] = parts;
  const place = ({ markup }: Part, i: number): string =>
    `<g transform="translate(${(i % columns) * width},${Math.floor(i / columns) * height})">${markup}</g>`;
  return {
    markup: parts.map(place).join(''),
    width: width * Math.min(columns, parts.length),
    height: height * Math.ceil(parts.length / columns),
  };
}

/** A figure from a part, with its title above and its key below. */
export function frameFigure(name: string, part: Part, key: readonly LegendEntry[] = [], title?: string): Figure {
  const legend = legendOf(key, part.width);
  const heading = wrapText(title ?? '', charactersIn(0.8 * (part.width - 16)));
  const top = heading.length > 0 ? 8 + TITLE_LINE * heading.length : 0;
  const width = part.width;
  const height = top + part.height + legend.height;
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" ${FONT}`,
    ` color="#111" role="img" aria-label="${escapeMarkup(title ?? name)}"><rect width="${width}" height="${height}" fill="#fff"/>`,
    ...heading.map(
      (line, i) =>
        `<text x="8" y="${TITLE_LINE * (i + 1)}" font-size="14" font-weight="bold">${escapeMarkup(line)}</text>`,
    ),
    `<g transform="translate(0,${top})">${part.markup}</g>`,
    `<g transform="translate(0,${top + part.height})">${legend.markup}</g></svg>`,
  ].join('');
  const mount = (element: { innerHTML: string }): void => {
    element.innerHTML = svg;
  };
  return showingAs(
    { svg, width, height, mount },
    () => svg,
    () => ({ 'image/svg+xml': svg, 'text/plain': title ?? name }),
  );
}

/** A figure of one plot. */
export function drawFigure(
  drawing: Drawing,
  { title, width = drawing.width, height = drawing.height }: FigureOptions,
): Figure {
  return frameFigure(drawing.name, drawPart({ ...drawing, width, height }), drawing.key, title);
}
