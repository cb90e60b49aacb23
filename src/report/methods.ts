// A recipe in words, and as the code that makes it.
import { isStep, makeStep, recipesAmong, type Step } from '../recipe/step.js';

const MOST_LISTED = 6;

const holdsSteps = (value: unknown): boolean => [value].flat().some(isStep);

// Members may have commas and members of their own, so each is lettered.
function inList(items: readonly string[]): string {
  if (items.length < 2) return items.join('');
  const lettered = items.map((item, index) => `(${index < 26 ? String.fromCharCode(97 + index) : index + 1}) ${item}`);
  return `${lettered.slice(0, -1).join('; ')}; and ${lettered.at(-1)}`;
}

// An option's name as a reader of a paper knows it: "featureShare" is "feature share".
function optionInWords(name: string): string {
  return name === 'decay' ? 'penalty' : name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function inWords(value: unknown): string {
  if (isStep(value)) return describeRecipe(value);
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  return value.length > MOST_LISTED ? `${value.length} given` : value.map(inWords).join('/');
}

// Candidates that differ in one option read better as one: "logistic regression (penalty: 1/5/25)".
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
  return values.some(holdsSteps) ? undefined : makeStep(steps[0].role, steps[0].definition, { [keys[0]]: values });
}

/** A recipe as a phrase. Options that it does not mention have their defaults. */
export function describeRecipe({ kind, options, definition }: Step): string {
  const entries = Object.entries(options);
  const inner = recipesAmong(options);
  if (definition.applier.sequential) return inner.map(describeRecipe).join(', then ');
  const { wraps, description = `the step ${kind}` } = definition;
  const settings = entries
    .filter(([name]) => name !== wraps)
    .map(([name, value]) => `${optionInWords(name)}: ${inWords(value)}`);
  const one = definition.choice ? merged(inner) : undefined;
  if (one)
    return `${describeRecipe(one)}, with the best of those values on inner folds${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`;
  const subject = wraps ? ` ${inList(inner.map(describeRecipe))}` : '';
  return `${typeof description === 'string' ? description : description(options)}${subject}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`;
}

/** The same, without a step around the whole that only sets the threshold. */
export function describeProbabilities(recipe: Step): string {
  return describeRecipe(recipe.definition.applier.threshold ? (recipesAmong(recipe.options)[0] ?? recipe) : recipe);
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
  const { wraps, applier } = value.definition;
  const name = value.kind.replace(/\W/g, '_');
  if (wraps && applier.sequential) return `${name}(${lines(recipesAmong(value.options))})`;
  const leading = entries.filter(([option]) => option === wraps);
  const rest = entries.filter((entry) => !leading.includes(entry));
  const args = [...leading.map(([, item]) => item), ...(rest.length > 0 ? [Object.fromEntries(rest)] : [])];
  return `${name}(${args.map((arg) => asCode(arg, indent)).join(', ')})`;
}
