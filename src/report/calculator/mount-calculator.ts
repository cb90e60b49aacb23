import { DxError } from '../../core/errors.js';
import { checkOption } from '../../core/options.js';
import { plural } from '../../core/text.js';
import type { Estimate } from '../../metrics/estimate.js';
import { aFittedRecipe, type Model } from '../../recipe/model.js';
import { classNames } from '../../study/class-names.js';
import type { Study } from '../../study/study.js';
import { type Calculator, percentage } from './answer.js';
import { showCalculator } from './show-calculator.js';

// Each input is a field that somebody must fill in.
const MOST_FIELDS = 2000;

function cautionsInWords({ validation, warnings }: Study): string[] {
  return [
    ...(warnings.some(({ code }) => code.includes('LEAK'))
      ? ['The outcome may have leaked into the inputs, so the model may seem far better than it is.']
      : []),
    ...(validation.metrics.auc.lower > 0.5
      ? []
      : ['The study did not show that this model does better than guessing.']),
  ];
}

function performanceInWords({ data, validation, warnings, model }: Study): string[] {
  const { auc, sensitivity, specificity, accuracy } = validation.metrics;
  const within = ({ estimate, lower, upper }: Estimate, format = percentage): string =>
    `${format(estimate)} (${format(lower)} to ${format(upper)})`;
  const [negative, positive] = classNames(data);
  const calls =
    model.classes.length === 2
      ? `found ${within(sensitivity)} of those who were “${positive}”, and cleared ${within(specificity)} of those who were “${negative}”`
      : `named the right class for ${within(accuracy)}`;
  const ranking = Number.isNaN(auc.estimate)
    ? ''
    : ` Its AUC is ${within(auc, (value) => value.toFixed(2))}, where guessing gives 0.5.`;
  return [
    `It was made from ${plural(data.used, 'record')}. On patients that it had not seen, it ${calls}.${ranking}`,
    `Ranges are 95% intervals. At another site, expect worse.${warnings.length > 0 ? ` The study’s report has ${plural(warnings.length, 'warning')}.` : ''}`,
  ];
}

/** The model that a calculator is made for, and what it says of that model's performance. */
export function calculatorContents(owner: string, source: Model | Study): Calculator {
  const study = source instanceof Object && 'validation' in source ? source : undefined;
  const model = (study?.model ?? source) as Model;
  checkOption(owner, 'model', model, { ...aFittedRecipe(), allowed: 'a model or a study' });
  if (model.parts.outputs)
    throw new DxError('BAD_RECIPE', `${owner}: this recipe ends in no model, so it cannot predict.`);
  if (model.inputs.length > MOST_FIELDS) {
    const remedy = 'Put panelSelector or a filter before the model.';
    throw new DxError(
      'TOO_LARGE',
      `${owner}: a form takes at most ${MOST_FIELDS} inputs, and the model has ${model.inputs.length}. ${remedy}`,
    );
  }
  return {
    model,
    classNames: classNames(study?.data ?? model),
    cautions: study ? cautionsInWords(study) : [],
    performance: study
      ? performanceInWords(study)
      : ['No validation came with this model. Ask for its study’s report.'],
  };
}

/** Puts the calculator's form in an element of your own page. Given a study, it also says how well the model does. */
export function mountCalculator(place: Element, source: Model | Study): void {
  checkOption('mountCalculator', 'place', place, {
    allowed: 'an element',
    test: () => typeof place?.replaceChildren === 'function',
  });
  showCalculator(place, calculatorContents('mountCalculator', source));
}
