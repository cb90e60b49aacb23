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

// Candidates that differ in one option, however deep, read better as one: "logistic regression (penalty: 1/5/25)".
function merged(values: readonly unknown[]): unknown {
  const [first] = values;
  const partsOf = (value: unknown): Record<string, unknown> => Object(isStep(value) ? value.options : value);
  const shapeOf = (value: unknown): string => `${isStep(value) && value.kind} ${Object.keys(partsOf(value))}`;
  if (!values.some(holdsSteps)) return values.every((value) => typeof value !== 'object') ? values : undefined;
  if (values.some((value) => shapeOf(value) !== shapeOf(first))) return undefined;
  const across = (key: string): unknown[] => values.map((value) => partsOf(value)[key]);
  const differing = Object.keys(partsOf(first)).filter(
    (key) => new Set(across(key).map((part) => asCode(part))).size > 1,
  );
  const part = differing.length === 1 ? merged(across(differing[0])) : undefined;
  if (part === undefined) return undefined;
  const parts = { ...partsOf(first), [differing[0]]: part };
  return isStep(first) ? makeStep(first.role, first.definition, parts) : Object.values(parts);
}

/** A recipe as a phrase. Options that it does not mention have their defaults. */
export function describeRecipe({ kind, options, definition }: Step): string {
  const inner = recipesAmong(options);
  if (definition.applier.sequential) return inner.map(describeRecipe).join(', then ');
  const { wraps, description = `the step ${kind}` } = definition;
  const given = Object.entries(options).filter(([name]) => name !== wraps);
  const listed = given.map(([name, value]) => `${optionInWords(name)}: ${inWords(value)}`).join(', ');
  const settings = listed && ` (${listed})`;
  const one = definition.choice && merged(inner);
  if (isStep(one)) return `${describeRecipe(one)}, with the best of those values on inner folds${settings}`;
  const phrase = typeof description === 'string' ? description : description(options);
  if (!wraps) return `${phrase}${settings}`;
  // After a list, settings would seem to be its last member's.
  return `${phrase} ${inList(inner.map(describeRecipe))}${listed && ` [for the whole, ${listed}]`}`;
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
