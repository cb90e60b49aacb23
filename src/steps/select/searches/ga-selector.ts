import { gather } from '../../../core/arrays.js';
import { ALL_TARGETS } from '../../../core/target.js';
import { setBits } from '../../../optimize/genetic-operators.js';
import { type EvolutionOptions, evolutionRules } from '../../../optimize/genetic-search.js';
import { checkColumnOptions } from '../../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { aModel } from '../../../recipe/step.js';
import { selectionOf } from '../selection.js';
import { evolve, type Genome, plannedEvolution } from './evolve.js';
import { type GaSelectorState, gaSelectorApplier } from './ga-selector-apply.js';
import { scoringRules, searchSpace, type WrapperOptions } from './wrapper.js';

/** Options of `gaSelector`. */
export interface GaSelectorOptions extends WrapperOptions, EvolutionOptions {}

const OWNER = 'gaSelector';

/** Keeps the subset of columns with which a model does best on inner folds, as found by a genetic algorithm. */
export const gaSelector: TransformFactory<'gaSelector', GaSelectorOptions, GaSelectorState> =
  /* @__PURE__ */ defineStep({
    applier: gaSelectorApplier,
    description: 'genetic selection of features',
    checkOptions(options: GaSelectorOptions) {
      const rules = { model: aModel(), ...scoringRules(), ...evolutionRules() };
      return checkColumnOptions(OWNER, options, rules);
    },
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan: plannedEvolution,
    async fit(data, options, context) {
      const { judged, candidate } = searchSpace(OWNER, data, options);
      const bits = judged.length;
      const genome: Genome = { bits, maskBits: bits, candidate: (chromosome) => candidate(setBits(chromosome, bits)) };
      const { best, ...evolved } = await evolve(OWNER, data, genome, options, context);
      return { ...selectionOf(data.table, judged, gather(judged, setBits(best, bits))), ...evolved };
    },
  });
