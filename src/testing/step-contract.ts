import { DxError } from '../core/errors.js';
import { aBoolean, aFunction, aRecord, checkOption, checkOptions } from '../core/options.js';
import type { Seed } from '../core/random.js';
import { ALL_TARGETS, type TargetKind } from '../core/target.js';
import { aDataset, type Dataset, datasetFromParts } from '../data/dataset.js';
import { loadModel } from '../predict/load-model.js';
import { saveModel } from '../predict/save-model.js';
import { toPlain } from '../recipe/codec.js';
import { isStepFactory, type StepFactory, someStepFactories } from '../recipe/define-step.js';
import { fit } from '../recipe/fit.js';
import { findFitted, innerOf } from '../recipe/fitted.js';
import type { Patients } from '../recipe/inputs.js';
import type { Model, Transformer } from '../recipe/model.js';
import type { Progress, RunOptions } from '../recipe/run.js';
import { plannedFits, type Step, shapeOf, stepsWithin, targetsOf } from '../recipe/step.js';
import { countFits } from './count-fits.js';
import { formulasHold, isTransparent, needsHold } from './declarations.js';
import { simulatedData, withTarget } from './simulated-data.js';

/** Options of `stepContract`. */
export interface StepContractOptions<Options> {
  /** The step's options. */
  options?: Options;
  /** Rows that the step accepts. Default: 90 simulated rows of four positive numbers. */
  data?: Dataset;
  /** Other steps of your own that it uses. */
  steps?: readonly StepFactory[];
  /** Whether it should refuse a misspelt option. Default true. */
  takesOptions?: boolean;
}

/** One rule of the contract, as a test. */
export interface ContractCheck {
  readonly name: string;
  /** Rejects with a `BAD_STEP` error if the rule is broken. */
  run(): Promise<void>;
}

/** Gives true if a rule is kept. If not, it gives false or the remedy. */
type Test = () => Promise<boolean | string>;

type Either = Model & Transformer;

const asText = (value: unknown): string => JSON.stringify(toPlain(value, 'An answer'));
const errorOf = (work: () => unknown): Promise<DxError | undefined> =>
  (async () => void (await work()))().catch((error) => error);

function rulesOf(recipe: Step, data: Dataset, steps: readonly StepFactory[]): Record<string, Test> {
  const train = (rows = data, run: RunOptions = {}): Promise<Either> => fit(recipe, rows, run) as Promise<Either>;
  const answers = (fitted: Either, patients: Patients): string[] => {
    if (recipe.role !== 'model') return fitted.transform(patients).toRows().map(asText);
    const { label, probabilities } = fitted.predict(patients);
    return label.map((_, row) => asText(Object.values(probabilities).map((ofClass) => ofClass[row])));
  };
  const run = async (seed: Seed, rows = data): Promise<string> =>
    String(answers(await train(rows, { seed }), data.table));
  const survivesSaving = async (rows: Dataset): Promise<boolean> => {
    const fitted = await train(rows);
    const holdsRows = { allowTrainingRows: true };
    const loaded = loadModel<Either>(saveModel(fitted, holdsRows), { steps });
    const describe = (each: Either): string =>
      asText([
        answers(each, rows.table),
        each.inputs,
        each.features,
        each.threshold,
        `${each}`,
        saveModel(each, holdsRows),
      ]);
    return describe(loaded) === describe(fitted);
  };
  const learns = (kind: TargetKind): boolean => stepsWithin(recipe).every((step) => targetsOf(step).includes(kind));

  return {
    async 'leaves its inputs untouched'() {
      const snapshot = (): string => asText([data.table.toRows(), data.outcome, recipe]);
      const before = snapshot();
      await run(1);
      return snapshot() === before;
    },
    async 'gives identical results from one seed, also with two fits at once'() {
      const alone = [await run(7), await run(8)];
      return (await Promise.all([run(7), run(8)])).every((answer, i) => answer === alone[i]);
    },
    'survives saving, loading and printing': () => survivesSaving(data),
    async 'gives a row the same answer alone, as a record of just the inputs in another order'() {
      const fitted = await train();
      const record = data.table
        .select([...fitted.inputs].reverse())
        .take([5])
        .toRows();
      return (
        answers(fitted, record)[0] === answers(fitted, data.table)[5] &&
        answers(fitted, data.table.take([])).length === 0
      );
    },
    async 'declares the fitted steps inside it'() {
      const { fitted } = (await train()).parts;
      return findFitted(fitted.state).every((step) => innerOf(fitted).includes(step));
    },
    async 'makes as many fits as its plan says'() {
      const made = await countFits(recipe, data);
      const planned = plannedFits(recipe, shapeOf(data));
      return made === planned || `It made ${made}, and "plan" gives ${planned}.`;
    },
    async 'stops when it is aborted'() {
      const controller = new AbortController();
      // After the first fit, or at once if there is no second. An abort after the last fit has nothing left to stop.
      const onProgress = ({ done, total }: Progress): unknown =>
        (total < 2 || (done > 0 && done < total)) && controller.abort();
      return (await errorOf(() => train(data, { signal: controller.signal, onProgress }))) === controller.signal.reason;
    },
    async 'learns the kinds of outcome that it declares, and refuses the others'() {
      for (const kind of ALL_TARGETS) {
        const rows = withTarget(data, kind);
        if (!(learns(kind) ? await survivesSaving(rows) : (await errorOf(() => train(rows)))?.code === 'BAD_OUTCOME'))
          return false;
      }
      return true;
    },
    ...(recipe.role === 'transform' && {
      'makes each output from just the inputs that it needs for it': async () =>
        needsHold((await train()).parts.fitted, data.table),
    }),
    ...(recipe.definition.applier.formula && {
      'gives outputs that equal their formulas': async () => formulasHold((await train()).parts.fitted, data.table),
    }),
    ...(recipe.definition.applier.transparent && {
      'is transparent, as it says': async () => isTransparent((await train()).parts.fitted, data.table),
    }),
    ...(!stepsWithin(recipe).some(({ definition }) => definition.usesOutcome) && {
      'ignores the outcome, as it says': async () =>
        (await run(
          7,
          datasetFromParts({ ...data, outcome: data.outcome.map((_, row) => data.outcome[(row + 1) % data.rowCount]) }),
        )) === (await run(7)),
    }),
  };
}

/** The rules that every step must keep, as tests for any runner: `for (const { name, run } of checks) test(name, run)`. */
export function stepContract<Options extends object>(
  factory: (options: Options) => Step,
  settings: StepContractOptions<Options> = {},
): ContractCheck[] {
  checkOption('stepContract', 'factory', factory, aFunction());
  const rules = { options: aRecord(), data: aDataset(), steps: someStepFactories(), takesOptions: aBoolean() };
  const {
    options = {} as Options,
    data = simulatedData(),
    steps = [],
    takesOptions = true,
  } = checkOptions('stepContract', settings, rules);
  const recipe = factory(options);
  const tests = rulesOf(recipe, data, isStepFactory(factory) ? [factory, ...steps] : steps);
  if (takesOptions)
    tests['refuses a misspelt option'] = async () =>
      (await errorOf(() => factory({ ...options, misspelt: 1 })))?.code === 'BAD_OPTION' ||
      'Declare "optionNames" or "checkOptions".';
  return Object.entries(tests).map(([rule, holds]) => ({
    name: `${recipe.kind} ${rule}`,
    async run() {
      const broken = (reason: string, cause?: unknown): DxError =>
        new DxError('BAD_STEP', `${recipe.kind} breaks the rule that a step ${rule}. ${reason}`.trim(), { cause });
      // An author needs the step's own error, which loadModel keeps behind its own.
      const verdict = await holds().catch((error) => Promise.reject(broken(String(error?.cause ?? error), error)));
      if (verdict !== true) throw broken(verdict || '');
    },
  }));
}
