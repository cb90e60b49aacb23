import { formatNumber } from '../../core/display.js';
import { DxError } from '../../core/errors.js';
import { plural, showList } from '../../core/text.js';
import { type Contribution, explain } from '../../explain/explain.js';
import type { Model, Prediction } from '../../recipe/model.js';
import { riskOf } from '../../recipe/predict.js';
import { element } from './element.js';

/** What a calculator is made from. */
export interface Calculator {
  readonly model: Model;
  /** What to call each class. A bare 1 is named with its column. */
  readonly classNames: readonly string[];
  /** How well the model does, in sentences. */
  readonly performance: readonly string[];
  /** Reasons to distrust the model itself, which stand beside every answer. */
  readonly cautions: readonly string[];
}

const MOST_REASONS = 5;
// A smaller change of the log odds moves no risk by more than a quarter of a percentage point.
const LEAST_EFFECT = 0.01;

/** A probability as a percentage that never claims certainty. */
export function percentage(probability: number): string {
  if (probability < 0.001) return 'under 0.1%';
  if (probability > 0.999) return 'over 99.9%';
  return `${(100 * probability).toFixed(probability < 0.1 || probability > 0.99 ? 1 : 0)}%`;
}

function inPatients(risk: number): string {
  if (risk < 0.005) return 'Fewer than 1';
  return risk > 0.995 ? 'More than 99' : `About ${Math.round(100 * risk)}`;
}

function verdict(
  { model, classNames }: Calculator,
  { probability, probabilities, risk, label }: Prediction,
): HTMLElement[] {
  const isBinary = model.classes.length === 2;
  const called = classNames[model.classes.indexOf(label)];
  const subject = isBinary ? classNames[1] : called;
  const headline = element(
    'output',
    { className: 'risk' },
    `${isBinary ? 'Risk of' : 'Most likely'} “${subject}”: ${percentage(risk)}`,
  );
  Object.assign(headline.dataset, { probability, risk, label });
  const setting =
    model.prevalence === undefined
      ? 'for patients like those it learnt from'
      : `in a clinic where ${percentage(model.prevalence)} of all patients are “${subject}”`;
  const meaning = `${inPatients(risk)} in 100 patients with these values would be “${subject}”. That holds ${setting}.`;
  const [cut] = riskOf(model.parts, Float64Array.of(model.threshold));
  const detail = isBinary
    ? element(
        'p',
        {},
        `This is ${called === subject ? 'at or above' : 'below'} the model’s threshold of ${percentage(cut)}, so it calls this patient `,
        element('strong', {}, `“${called}”`),
        '.',
      )
    : element(
        'ul',
        {},
        ...model.classes.map((each, i) =>
          element('li', {}, `${classNames[i]}: ${percentage(probabilities[String(each)])}`),
        ),
      );
  return [headline, element('p', {}, meaning), detail];
}

function doubts({ model, cautions }: Calculator, { filled, warnings }: Prediction): HTMLElement[] {
  const blanks = `${filled.length} of ${plural(model.inputs.length, 'input')} had no value, and the model filled in for them: ${showList(filled, 12)}.`;
  const lines = [
    ...cautions,
    ...(filled.length > 0 ? [blanks] : []),
    ...warnings.filter(({ code }) => code !== 'IMPUTED').map(({ message }) => message),
  ];
  return lines.length > 0
    ? [element('ul', { className: 'doubts' }, ...lines.map((line) => element('li', {}, line)))]
    : [];
}

function reasonList(
  heading: string,
  direction: string,
  reasons: readonly Contribution[],
  greatest: number,
): HTMLElement[] {
  const show = (cell: Contribution['value']): string =>
    typeof cell === 'number' ? formatNumber(cell) : (cell ?? 'not known');
  const items = reasons.slice(0, MOST_REASONS).map(({ name, value, reference, effect }) => {
    const bar = element('span', { className: `bar ${direction}` });
    bar.style.width = `${(100 * Math.abs(effect)) / greatest}%`;
    return element('li', {}, `${name}: ${show(value)} `, element('small', {}, `(usually ${show(reference)})`), bar);
  });
  return items.length > 0 ? [element('h3', {}, heading), element('ul', { className: 'reasons' }, ...items)] : [];
}

function reasons(model: Model, record: object): HTMLElement[] {
  try {
    const notable = explain(model, record).contributions.filter(({ effect }) => Math.abs(effect) >= LEAST_EFFECT);
    const greatest = Math.abs(notable[0]?.effect);
    return [
      ...reasonList(
        'What pushed it up',
        'up',
        notable.filter(({ effect }) => effect > 0),
        greatest,
      ),
      ...reasonList(
        'What pushed it down',
        'down',
        notable.filter(({ effect }) => effect < 0),
        greatest,
      ),
    ];
  } catch (error) {
    if (!(error instanceof DxError)) throw error;
    return [element('p', {}, 'This model has no typical patient to compare with, so it gives no reasons.')];
  }
}

/** What the calculator says of one patient. It throws what `predictOne` throws. */
export function answerFor(calculator: Calculator, record: object): HTMLElement[] {
  const { model } = calculator;
  const prediction = model.predictOne(record);
  return [...verdict(calculator, prediction), ...doubts(calculator, prediction), ...reasons(model, record)];
}
