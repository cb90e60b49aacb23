// Plot's own legends are HTML, which a file of SVG cannot hold.
import { escapeMarkup } from '../core/display.js';
import { charactersIn, labelText, type Stroke, textWidth } from './style.js';

/** One line of a figure's key. */
export interface LegendEntry extends Stroke {
  readonly label: string;
}

const INDENT = 14;
const SAMPLE_WIDTH = 34;
const LINE_HEIGHT = 18;

/** The entries from left to right, wrapping at the figure's width. */
export function legendOf(entries: readonly LegendEntry[], width: number): { markup: string; height: number } {
  let x = INDENT;
  let y = LINE_HEIGHT - 2;
  const items = entries.map(({ label, stroke, strokeDasharray = 'none', strokeWidth }) => {
    const text = labelText(label, charactersIn(width - INDENT - SAMPLE_WIDTH));
    const length = SAMPLE_WIDTH + textWidth([text]);
    if (x > INDENT && x + length > width) {
      x = INDENT;
      y += LINE_HEIGHT;
    }
    const sample = `<path d="M${x},${y}h28" stroke="${stroke}" stroke-width="${strokeWidth}" stroke-dasharray="${strokeDasharray}"/>`;
    const item = `${sample}<text x="${x + SAMPLE_WIDTH}" y="${y + 4}" fill="currentColor">${escapeMarkup(text)}</text>`;
    x += length + 10;
    return item;
  });
  return { markup: items.join(''), height: entries.length > 0 ? y + LINE_HEIGHT : 0 };
}
