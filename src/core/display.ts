// How results show themselves: as aligned text in a terminal, and as HTML tables in a notebook or a report.

/** A small table of finished text. Its first column names the rows. */
export interface Sheet {
  readonly title?: string;
  readonly header?: readonly string[];
  readonly rows?: readonly (readonly string[])[];
  readonly notes?: readonly string[];
}

/** Text with control characters, which a terminal would obey and XML forbids, replaced by spaces. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
}

/** Text that stays text in HTML and SVG. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A number to about four significant digits; a dash if there is none. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return '–';
  return String(Number.isInteger(value) || Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** Sheets as aligned plain text. */
function sheetsAsText(sheets: readonly Sheet[]): string {
  const blocks = sheets.map(({ title, header, rows = [], notes = [] }) => {
    const grid = [...(header ? [header] : []), ...rows].map((cells) => cells.map(printable));
    const widths = (grid[0] ?? []).map((_, j) => Math.max(...grid.map((cells) => cells[j].length)));
    const lines = grid.map((cells) =>
      cells.map((cell, j) => (j > 0 ? cell.padStart(widths[j]) : cell.padEnd(widths[j]))).join('   '),
    );
    return [...(title ? [printable(title)] : []), ...lines, ...notes.map(printable)].join('\n');
  });
  return blocks.filter(Boolean).join('\n\n');
}

/** Sheets as HTML, with no styles of its own. */
export function sheetsAsHtml(sheets: readonly Sheet[]): string {
  const tag = (name: string, text: string): string => `<${name}>${escapeMarkup(text)}</${name}>`;
  const line = (cell: string, cells: readonly string[]): string =>
    `<tr>${cells.map((text) => tag(cell, text)).join('')}</tr>`;
  const blocks = sheets.map(({ title, header, rows, notes = [] }) => [
    title ? `<p>${tag('strong', title)}</p>` : '',
    rows
      ? `<table>${header ? `<thead>${line('th', header)}</thead>` : ''}<tbody>${rows.map((cells) => line('td', cells)).join('')}</tbody></table>`
      : '',
    ...notes.map((note) => tag('p', note)),
  ]);
  return blocks.flat().join('');
}

/** Gives an object hidden methods by which `console.log`, `String` and a Deno notebook show it. */
export function showingAs<Value extends object>(
  value: Value,
  text: (this: Value) => string,
  rich: (this: Value) => Record<string, string>,
): Value {
  return Object.defineProperties(value, {
    toString: { value: text },
    [Symbol.for('nodejs.util.inspect.custom')]: { value: text },
    [Symbol.for('Jupyter.display')]: { value: rich },
  });
}

/** Makes an object show itself as sheets, which are worked out only when asked for. */
export function withSheets<Value extends object>(value: Value, sheets: (value: Value) => readonly Sheet[]): Value {
  return showingAs(
    value,
    function () {
      return sheetsAsText(sheets(this));
    },
    function () {
      return { 'text/plain': sheetsAsText(sheets(this)), 'text/html': sheetsAsHtml(sheets(this)) };
    },
  );
}
