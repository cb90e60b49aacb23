import { DxError } from '../../core/errors.js';
import { answerFor, type Calculator } from './answer.js';
import { element } from './element.js';
import { fieldsOf } from './fields.js';
import { CALCULATOR_STYLE } from './style.js';

const INVITATION = 'Enter the patient’s values, then press Calculate.';

/** Fills an element with a form that scores a patient. */
export function showCalculator(place: Element, calculator: Calculator): void {
  const { model, performance, cautions } = calculator;
  const fields = fieldsOf(model);
  const answer = element('div', { className: 'answer', role: 'status', tabIndex: -1 }, INVITATION);
  const clear = (): void => {
    answer.replaceChildren(INVITATION);
    for (const { control } of fields) control.removeAttribute('aria-invalid');
  };
  const calculate = (): void => {
    clear();
    const values = fields.map(({ name, control }) => [name, control.value.trim() || null] as const);
    if (values.every(([, value]) => value === null) || !fields.every(({ control }) => control.validity.valid)) return;
    try {
      answer.replaceChildren(...answerFor(calculator, Object.fromEntries(values)));
    } catch (error) {
      if (!(error instanceof DxError)) throw error;
      fields.find(({ name }) => name === error.column)?.control.setAttribute('aria-invalid', 'true');
      // The remedies that follow the first sentence are for programmers.
      const [cause] = error.message.replace(/ at row index \d+/, '').split(/(?<=\.) (?=[A-Z])/);
      answer.replaceChildren(
        element('p', { className: 'refusal' }, `No result. ${cause} Check the value and its unit.`),
      );
    }
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    calculate();
    answer.focus();
  };
  const form = element(
    'form',
    { onsubmit, onchange: calculate, oninput: clear, onreset: clear },
    element('div', { className: 'fields' }, ...fields.map(({ box }) => box)),
    element(
      'div',
      { className: 'buttons' },
      element('button', { type: 'submit' }, 'Calculate'),
      element('button', { type: 'reset' }, 'Clear'),
    ),
  );
  const about = [
    element('h3', {}, 'How well the model does'),
    ...[...cautions, ...performance].map((sentence) => element('p', {}, sentence)),
  ];
  place.replaceChildren(
    element('style', {}, CALCULATOR_STYLE),
    element('div', { className: 'dxlearn-calculator' }, form, element('aside', {}, answer, ...about)),
  );
}
