// Compiled against the packed package. Each `@ts-expect-error` fails the test if its line compiles.
import {
  crossValidate,
  type Dataset,
  decisionThreshold,
  defineStep,
  fit,
  impute,
  lda,
  mlp,
  pdmSelector,
  pipeline,
  runStudy,
  type Step,
  stack,
  standardize,
  tune,
} from 'dxlearn';
import { workers } from 'dxlearn/parallel';
import { loadModel } from 'dxlearn/predict';
import { renderReport } from 'dxlearn/report';
import { stepContract } from 'dxlearn/testing';

declare const data: Dataset;

const model = await fit(pipeline(impute(), pdmSelector(), tune([0.1, 1].map((decay) => mlp({ decay })))), data);
model.step('mlp').decay satisfies number;
model.step('tune').chosen satisfies number;
model.step('pdmSelector').selected satisfies readonly string[];
(await fit(standardize(), data)).transform(data).outcome.length satisfies number;
// @ts-expect-error A transformer does not predict.
(await fit(standardize(), data)).predict(data);
// @ts-expect-error The option is misspelt.
mlp({ hiden: 3 });

// A built-in step's state is typed where the recipe is not known.
const study = await runStudy(data, { executor: workers() });
renderReport(study) satisfies string;
study.model.step('stack').weights satisfies Float64Array;
loadModel('').step('logisticRegression').coefficients satisfies Float64Array;
loadModel('').predictOne({ crp: '4.2' }).probability satisfies number;
// @ts-expect-error A network has no such field.
loadModel('').step('mlp').coefficients;

// Only what ends in a model can be validated or wrapped. A recipe typed as `Step` may.
declare const anyRecipe: Step;
await crossValidate(anyRecipe, data);
await crossValidate(stack([lda(), pipeline(impute(), mlp())]), data);
// @ts-expect-error It ends in no model.
await crossValidate(impute(), data);
// @ts-expect-error It ends in no model.
await crossValidate(pipeline(impute(), standardize()), data);
// @ts-expect-error It ends in no model.
decisionThreshold(impute());
// @ts-expect-error It ends in no model.
tune([impute()]);

const shift = defineStep({
  kind: 'acme/shift',
  usesOutcome: false,
  fit(_data, { by = 1 }: { by?: number }, { warn }) {
    warn('acme/SHIFTED', 'It was shifted.');
    return { by };
  },
  apply: (_state, table) => table,
});
(await fit(shift({ by: 2, columns: ['a'] }), data)).step('acme/shift').by satisfies number;
stepContract(shift, { options: { by: 2 } })[0].run() satisfies Promise<void>;
// @ts-expect-error The option is a number.
shift({ by: '2' });
