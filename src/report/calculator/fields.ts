import { formatNumber } from '../../core/display.js';
import { type Input, listInputs, optionalInputs } from '../../recipe/input-list.js';
import type { Model } from '../../recipe/model.js';
import { element } from './element.js';

/** One input of the model, as a part of a form. */
export interface Field {
  readonly name: string;
  readonly box: HTMLElement;
  readonly control: HTMLInputElement | HTMLSelectElement;
}

// A model lists only its common levels. It reads any other as an average one, and says so.
const ANOTHER_LEVEL = '(another value)';

let fieldCount = 0;

function controlFor({ type, levels, range, whole, date }: Input, isOptional: boolean): Field['control'] {
  const isZeroOrOne = whole && range?.[0] === 0 && range[1] === 1;
  const choices = isZeroOrOne ? ['0', '1'] : levels?.length ? [...levels, ANOTHER_LEVEL] : undefined;
  if (!choices) {
    // The decimal keypad of a phone has no minus sign, and so no dash for a date.
    const inputMode = type === 'number' && !date && range && range[0] >= 0 ? 'decimal' : 'text';
    return element('input', { type: 'text', inputMode, autocomplete: 'off', spellcheck: false });
  }
  const options = choices.map((value) => element('option', { value }, value));
  return element('select', {}, element('option', { value: '' }, isOptional ? 'Not known' : 'Choose'), ...options);
}

/** A labelled control for each input, with its usual range. These are the facts that `model.schema` gives. */
export function fieldsOf(model: Model): Field[] {
  const optional = new Set(optionalInputs(model.parts));
  return listInputs(model.parts).map((input) => {
    const { name, range, unit, date } = input;
    const id = `dxlearn-field-${fieldCount++}`;
    const control = Object.assign(controlFor(input, optional.has(name)), { id, name, required: !optional.has(name) });
    const box = element(
      'div',
      { className: 'field' },
      element('label', { htmlFor: id }, unit && !name.includes(`(${unit})`) ? `${name} (${unit})` : name),
      control,
    );
    if (range && control.tagName === 'INPUT') {
      const hint = date ? 'A date, such as 2021-06-21' : `In the study: ${range.map(formatNumber).join(' to ')}`;
      box.append(element('small', { id: `${id}-range` }, hint));
      control.setAttribute('aria-describedby', `${id}-range`);
    }
    return { name, box, control };
  });
}
