import { DxError } from '../core/errors.js';
import { aString, either, type Rule } from '../core/options.js';
import { show } from '../core/text.js';
import type { Reviver } from '../recipe/codec.js';
import { isStepFactory } from '../recipe/define-step.js';
import { makeFitted } from '../recipe/fitted.js';
import { makeStep, type StepDefinition } from '../recipe/step.js';

/** The rule for a `steps` option. A relative path would mean another file in a worker than in its caller. */
export function aStepsModule(): Rule {
  const { test } = either(aString(), { allowed: 'a URL', test: (value) => value instanceof URL });
  return {
    allowed: "the full URL of a module, such as new URL('./steps.js', import.meta.url)",
    test: (value) => test(value) && /^[a-z]{2,}:/i.test(String(value)),
  };
}

/** The steps that a user's module exports, singly or in lists. */
export async function importSteps(url: string | undefined): Promise<StepDefinition[]> {
  if (url === undefined) return [];
  const exported = await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch((cause) => {
    throw new DxError('BAD_OPTION', `The "steps" module ${url} could not be loaded: ${cause?.message}`, { cause });
  });
  const factories = Object.values(exported).flat().filter(isStepFactory);
  if (factories.length > 0) return factories.map(({ definition }) => definition);
  throw new DxError('BAD_OPTION', `The "steps" module ${url} exports no result of defineStep. Export your steps.`, {
    option: 'steps',
  });
}

/** Gives recipes and fitted steps their code again. Of two definitions of one kind, the later serves. */
export function reviverWith(definitions: readonly StepDefinition[]): Reviver {
  const known = new Map(definitions.map((each) => [each.applier.kind, each]));
  const definitionOf = (kind: string): StepDefinition => {
    const definition = known.get(kind);
    if (definition) return definition;
    const remedy = 'Export it from a module, and name that module in the option "steps".';
    throw new DxError('UNKNOWN_STEP', `The workers do not know the step ${show(kind)}. ${remedy}`, { option: 'steps' });
  };
  return {
    step: (kind, role, options) => makeStep(role, definitionOf(kind), options),
    fitted: (kind, options, state, columns) => makeFitted(definitionOf(kind).applier, options, state, columns),
  };
}
