// The script of a calculator's page. The build bundles it into a string.
import { loadModel } from '../../predict/load-model.js';
import { showCalculator } from './show-calculator.js';

const { model, ...rest } = JSON.parse(document.querySelector('script[type="application/json"]')?.textContent as string);
showCalculator(document.querySelector('main') as Element, { ...rest, model: loadModel(model) });
