// The list that shows how each column was read, and lets the user correct it.
import { element } from './element.js';

const MOST_SHOWN = 200;
const TYPES = { '': 'As found', numeric: 'Numbers', categorical: 'Categories', text: 'Text' };

/** What the user has said of the columns, by their names. */
export const noCorrections = () => ({ use: new Map(), types: new Map(), missing: new Map() });

function rowFor({ name, role, read }, corrections) {
  const keep =
    (map, entered) =>
    ({ target }) =>
      entered(target) === '' ? map.delete(name) : map.set(name, entered(target));
  const isReserved = role === 'outcome' || role === 'group';
  const use = element('input', {
    type: 'checkbox',
    ariaLabel: `Use ${name}`,
    disabled: isReserved,
    checked: !isReserved && (corrections.use.get(name) ?? role === 'feature'),
    onchange: keep(corrections.use, ({ checked }) => checked),
  });
  const type = element(
    'select',
    { ariaLabel: `Type of ${name}`, className: 'reading', onchange: keep(corrections.types, ({ value }) => value) },
    ...Object.entries(TYPES).map(
      ([value, text]) => new Option(text, value, false, corrections.types.get(name) === value),
    ),
  );
  const missing = element('input', {
    ariaLabel: `Codes for missing in ${name}`,
    className: 'reading',
    value: corrections.missing.get(name)?.join(' ') ?? '',
    onchange: keep(corrections.missing, ({ value }) => value.match(/\S+/g) ?? ''),
  });
  const cells = [use, name, isReserved ? `the ${role}` : read, type, missing];
  return element('tr', {}, ...cells.map((cell) => element('td', {}, cell)));
}

/** Fills a table's body with the columns whose names hold some text. */
export function showColumns(body, columns, corrections, search) {
  const focused = document.activeElement?.ariaLabel;
  const found = columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  body.replaceChildren(...found.slice(0, MOST_SHOWN).map((column) => rowFor(column, corrections)));
  if (found.length > MOST_SHOWN)
    body.append(
      element('tr', {}, element('td', { colSpan: 5 }, `${found.length - MOST_SHOWN} more: search for them by name.`)),
    );
  if (focused) [...body.querySelectorAll('[aria-label]')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}
