// A recipe in words, and as the code that makes it.
import { isStep, type Step } from '../recipe/step.js';

const PHRASES: Readonly<Record<string, string>> = {
  impute: 'imputation of missing values',
  standardize: 'standardisation',
  rangeScale: 'scaling to a common range',
  rankTransform: 'a rank transformation of the numeric features',
  oneHot: 'indicator coding of the categorical features',
  ordinalEncoder: 'ordinal coding of the categorical features',
  quantileBins: 'classing by quantiles',
  crossEntropyEncoder: 'cross-entropy encoding',
  hydrophilicityEncoder: 'hydrophilicity encoding of the sequences',
  pValueFilter: 'a filter by each feature’s t-test',
  entropyFilter: 'a filter by entropy',
  varianceFilter: 'a filter by variance',
  randomFilter: 'a random choice of features',
  missingFilter: 'a filter by the share of missing values',
  ardSelector: 'selection by automatic relevance determination',
  pdmSelector: 'backward elimination of features',
  gaSelector: 'genetic selection of features',
  mlp: 'a neural network with one hidden layer',
  gaMlp: 'a neural network whose features and settings a genetic search chose',
  grnn: 'a general regression neural network',
  logisticRegression: 'logistic regression',
  lda: 'linear discriminant analysis',
  tune: 'the best on inner folds of',
  stack: 'a stack (an average with weights learnt on inner folds) of these models:',
  decisionThreshold: 'a decision threshold for',
  recalibrate: 'a recalibration of',
  classWeights: 'class weights for',
};
const WRAPPERS = ['tune', 'stack', 'decisionThreshold', 'recalibrate', 'classWeights'];
const MOST_LISTED = 6;

const holdsSteps = (value: unknown): boolean => [value].flat().some(isStep);

function inList(items: readonly string[], word: string): string {
  return items.length < 3 ? items.join(` ${word} `) : `${items.slice(0, -1).join('; ')}; ${word} ${items.at(-1)}`;
}

function inWords(value: unknown): string {
  if (isStep(value)) return describeRecipe(value);
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  return value.length > MOST_LISTED ? `${value.length} given` : value.map(inWords).join('/');
}

// Candidates that differ in one option read better as one: "logistic regression (decay 1/5/25)".
function merged(steps: readonly Step[]): Step | undefined {
  const [{ kind, options }] = steps;
  const keys = Object.keys(options);
  if (
    steps.length < 2 ||
    keys.length !== 1 ||
    steps.some((step) => step.kind !== kind || String(Object.keys(step.options)) !== keys[0])
  )
    return undefined;
  const values = steps.map((step) => Object.values(step.options)[0]);
  return values.some(holdsSteps) ? undefined : { ...steps[0], options: { [keys[0]]: values } };
}

/** A recipe as a phrase. Options that it does not mention have their defaults. */
export function describeRecipe({ kind, options }: Step): string {
  const entries = Object.entries(options);
  const inner = entries.filter(([, value]) => holdsSteps(value)).flatMap(([, value]) => value) as Step[];
  if (kind === 'pipeline') return inner.map(describeRecipe).join(', then ');
  const wraps = WRAPPERS.includes(kind);
  const settings = entries
    .filter(([, value]) => !(wraps && holdsSteps(value)))
    .map(([name, value]) => `${name} ${inWords(value)}`);
  const one = kind === 'tune' ? merged(inner) : undefined;
  if (one)
    return `${describeRecipe(one)}, with the best of those values on inner folds${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`;
  const subject = wraps ? ` ${inList(inner.map(describeRecipe), 'and')}` : '';
  return `${Object.hasOwn(PHRASES, kind) ? PHRASES[kind] : `the step ${kind}`}${subject}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`;
}

/** A value as JavaScript, with recipes as the calls that make them. */
export function asCode(value: unknown, indent = ''): string {
  const deeper = `${indent}  `;
  const lines = (items: readonly unknown[]): string =>
    `\n${items.map((item) => `${deeper}${asCode(item, deeper)},\n`).join('')}${indent}`;
  if (Array.isArray(value))
    return holdsSteps(value) ? `[${lines(value)}]` : `[${value.map((item) => asCode(item)).join(', ')}]`;
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (!isStep(value)) {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return `{ ${entries.map(([key, item]) => `${/^[a-z]\w*$/i.test(key) ? key : `[${JSON.stringify(key)}]`}: ${asCode(item, indent)}`).join(', ')} }`;
  }
  const entries = Object.entries(value.options);
  if (value.kind === 'pipeline') return `pipeline(${lines(entries[0][1])})`;
  const leading = WRAPPERS.includes(value.kind) ? entries.filter(([, item]) => holdsSteps(item)) : [];
  const rest = entries.filter((entry) => !leading.includes(entry));
  const args = [...leading.map(([, item]) => item), ...(rest.length > 0 ? [Object.fromEntries(rest)] : [])];
  return `${value.kind.replace(/\W/g, '_')}(${args.map((arg) => asCode(arg, indent)).join(', ')})`;
}
