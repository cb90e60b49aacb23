// The pieces of a report's page. Text is escaped here, and nowhere else.
import { escapeMarkup, type Sheet, sheetsAsHtml } from '../core/display.js';
import type { Figure } from '../plot/figure.js';
import { STYLE } from './style.js';

/** A heading with what follows it. One with nothing in it is left out. */
export interface Section {
  readonly heading: string;
  readonly parts: readonly string[];
}

/** A paragraph, or nothing if there is no text. */
export function paragraph(text: string, style?: 'alarm' | 'aside'): string {
  return text ? `<p${style ? ` class="${style}"` : ''}>${escapeMarkup(text)}</p>` : '';
}

/** A heading inside a section. */
export function subheading(text: string): string {
  return `<h3>${escapeMarkup(text)}</h3>`;
}

/** A bulleted list. */
export function list(items: readonly string[]): string {
  return `<ul>${items.map((item) => `<li>${escapeMarkup(item)}</li>`).join('')}</ul>`;
}

/** A table with its title and notes. On a narrow screen it scrolls. In one of `words`, cells read from the left. */
export function table({ title, notes = [], ...grid }: Sheet, style: 'figures' | 'words' = 'figures'): string {
  // On a phone, an interval goes under its figure.
  const markup = sheetsAsHtml([grid]).replace(/ (\([-\d][^()<]*\))<\/td>/g, ' <span>$1</span></td>');
  return [
    title ? subheading(title) : '',
    grid.rows ? `<div class="table of-${style}" tabindex="0">${markup}</div>` : '',
    ...notes.map((note) => paragraph(note, 'aside')),
  ].join('');
}

/** A figure, with its caption if it needs one. */
export function captioned({ svg }: Figure, caption?: string): string {
  return `<figure>${svg}${caption ? `<figcaption>${escapeMarkup(caption)}</figcaption>` : ''}</figure>`;
}

/** Figures side by side, as many as fit. */
export function sideBySide(figures: readonly string[]): string {
  return figures.some(Boolean) ? `<div class="figures">${figures.join('')}</div>` : '';
}

/** A few large figures, each with its name and a line below. */
export function headlines(items: readonly { name: string; value: string; detail: string }[]): string {
  const item = ({ name, value, detail }: (typeof items)[number]): string =>
    `<div><dt>${escapeMarkup(name)}</dt><dd><strong>${escapeMarkup(value)}</strong> ${escapeMarkup(detail)}</dd></div>`;
  return `<dl class="headlines">${items.map(item).join('')}</dl>`;
}

/** A program's text. */
export function code(text: string): string {
  return `<pre>${text.split('\n').map(escapeMarkup).join('\n')}</pre>`;
}

/** A whole page. */
export function page(title: string, sections: readonly Section[]): string {
  const markup = (section: Section): string =>
    `<section><h2>${section.heading}</h2>${section.parts.join('')}</section>`;
  const filled = sections.filter(({ parts }) => parts.some(Boolean));
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${escapeMarkup(title)}</title><style>${STYLE}</style></head><body><h1>${escapeMarkup(title)}</h1>`,
    paragraph(
      'Made with dxlearn, a research tool and not a medical device. Do not base the care of a patient on it.',
      'aside',
    ),
    ...filled.map(markup),
    '</body></html>\n',
  ].join('\n');
}
