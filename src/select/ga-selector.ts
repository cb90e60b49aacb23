import { gather } from '../core/arrays.js';
import { setBits } from '../optimize/genetic-operators.js';
import { type EvolutionOptions, evolutionRules } from '../optimize/genetic-search.js';
import { checkColumnOptions } from '../recipe/columns.js';
import { aModel, makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { evolve, type Genome, plannedEvolution } from './evolve.js';
import type { GaSelectorState } from './ga-apply.js';
import { selectionOf } from './selection.js';
import { selectionApplier } from './selection-apply.js';
import { scoringRules, searchSpace, type WrapperOptions } from './wrapper.js';

/** Options of `gaSelector`. */
export interface GaSelectorOptions extends WrapperOptions, EvolutionOptions {}

const OWNER = 'gaSelector';

/** Evolves a mask over the columns. */
export const gaSelectorDefinition: StepDefinition<GaSelectorOptions, GaSelectorState> = {
  applier: /* @__PURE__ */ selectionApplier(OWNER),
  usesOutcome: true,
  plan: plannedEvolution,
  async fit(data, options, context) {
    const { judged, candidate } = searchSpace(OWNER, data, options);
    const bits = judged.length;
    const genome: Genome = { bits, maskBits: bits, candidate: (chromosome) => candidate(setBits(chromosome, bits)) };
    const { best, ...evolved } = await evolve(OWNER, data, genome, options, context);
    return { ...selectionOf(data.table, judged, gather(judged, setBits(best, bits))), ...evolved };
  },
};

/** Keeps the subset of columns with which a model does best on inner folds, as found by a genetic algorithm. */
export function gaSelector(options: GaSelectorOptions = {}): TransformStep<'gaSelector', GaSelectorState> {
  const rules = { model: aModel(), ...scoringRules(), ...evolutionRules() };
  return makeStep('transform', gaSelectorDefinition, checkColumnOptions(OWNER, options, rules));
}
