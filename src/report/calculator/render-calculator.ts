import { escapeMarkup } from '../../core/display.js';
import { DxError } from '../../core/errors.js';
import { aBoolean, aString, checkOptions } from '../../core/options.js';
import { show } from '../../core/text.js';
import { saveModel } from '../../predict/save-model.js';
import type { Model } from '../../recipe/model.js';
import type { Study } from '../../study/study.js';
import { calculatorContents } from './mount-calculator.js';
import script from './page.ts?script';

/** Options of `renderCalculator`. */
export interface RenderCalculatorOptions {
  /** The heading. Default: one made from the classes. */
  title?: string;
  /** Write a model that holds its training rows, as for `saveModel`. */
  allowTrainingRows?: boolean;
}

const OWNER = 'renderCalculator';
// The page can reach no server, so what is typed into it stays there.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; form-action 'none'";
const PAGE_STYLE =
  'body { font: 16px/1.45 system-ui, Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 68em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere; } h1 { font-size: 1.5em; margin-bottom: 0; }';

/** One HTML page that scores a patient offline. Given a study in place of its model, it also says how well the model does. */
export function renderCalculator(source: Model | Study, options: RenderCalculatorOptions = {}): string {
  const { model, classNames, performance, cautions } = calculatorContents(OWNER, source);
  const subject = model.classes.length === 2 ? `Risk of “${classNames[1]}”` : classNames.join(', ');
  const { title = `${subject}: calculator`, allowTrainingRows } = checkOptions(OWNER, options, {
    title: aString(),
    allowTrainingRows: aBoolean(),
  });
  const own = model.steps.find(({ kind }) => kind.includes('/'));
  if (own) {
    const remedy = 'Use mountCalculator from dxlearn/calculator in a page that has the step.';
    throw new DxError(
      'UNKNOWN_STEP',
      `${OWNER}: the page holds only built-in steps, and the model uses ${show(own.kind)}. ${remedy}`,
    );
  }
  const contents = `{"classNames":${JSON.stringify(classNames)},"performance":${JSON.stringify(performance)},"cautions":${JSON.stringify(cautions)},"model":${saveModel(model, { allowTrainingRows })}}`;
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<title>${escapeMarkup(title)}</title><style>${PAGE_STYLE}</style></head><body><h1>${escapeMarkup(title)}</h1>`,
    '<p>A research tool made with dxlearn, and not a medical device. What you enter stays on this device.</p>',
    // The script replaces this, if it can run.
    '<main>This calculator needs JavaScript and an up-to-date browser.</main>',
    `<script type="application/json">${contents.replaceAll('<', '\\u003c')}</script>`,
    `<script>${script}</script></body></html>\n`,
  ].join('\n');
}
