// Every step, and the public functions that no other job times, on small and large simulated inputs.
import { execFileSync } from 'node:child_process';
import * as dx from 'dxlearn';
import { rocPlot } from 'dxlearn/plot';
import { renderReport, toCsv } from 'dxlearn/report';
import { EVERY_STEP } from '../../test/support/every-step.js';
import { draws } from '../support/data.js';
import { bestTime, formatTime, report } from '../support/measure.js';

const { uniform, normal } = draws('everything');
const named = (name) => Reflect.get(dx, name);
const pick = (letters) => letters[Math.floor(letters.length * uniform())];

function inputs(rowCount, width) {
  const rows = Array.from({ length: rowCount }, () => Array.from({ length: width }, () => Math.exp(normal() / 2)));
  const outcome = rows.map(([a, b]) => Number(uniform() < a / (a + b)));
  const text = (cell, count) =>
    dx.dataset(
      rows.map(() => Array.from({ length: count }, cell)),
      { outcome },
    );
  const genotypes = text(() => pick('AG') + pick('AG'), width);
  const sequences = text(() => Array.from({ length: 110 }, () => pick('ARNDCQEGHILKMFPSTWYV')).join(''), 1);
  return {
    rows,
    data: dx.dataset(rows, { outcome }),
    special: { oneHot: genotypes, ordinalEncoder: genotypes, hydrophilicityEncoder: sequences },
  };
}

async function jobsOn({ rows, data, special }) {
  const { table, outcome } = data;
  const study = await dx.runStudy(data, { repeats: 1 });
  const [network, text] = [
    await dx.fit(dx.pipeline(dx.impute(), dx.mlp({ decay: 3 })), data),
    dx.saveModel(study.model),
  ];
  const [records, { probability }] = [table.toRows(), network.predict(data)];
  const keyed = table.withColumn('id', [...rows.keys()]);
  const fits = Object.entries(EVERY_STEP).map(([kind, step]) => {
    const source = special[kind] ?? data;
    return [
      `${kind}: fit and apply`,
      async () => (await dx.fit(step, source))[step.role === 'model' ? 'predict' : 'transform'](source),
    ];
  });
  const metrics = [
    'rocCurve',
    'precisionRecallCurve',
    'averagePrecision',
    'youdenCuts',
    'brierScore',
    'logLoss',
    'calibration',
    'calibrationCurve',
    'netBenefit',
  ];
  return {
    ...Object.fromEntries(fits),
    ...Object.fromEntries(metrics.map((name) => [name, () => named(name)(outcome, probability)])),
    ...Object.fromEntries(
      ['columnEntropies', 'columnVariances', 'columnMissingShares'].map((name) => [name, () => named(name)(table)]),
    ),
    columnTests: () => dx.columnTests(data),
    benjaminiHochberg: () => dx.benjaminiHochberg(probability),
    entropy: () => dx.entropy(probability),
    compareAuc: () => dx.compareAuc(outcome, probability, table.numbers('x0')),
    confusionMetrics: () => dx.confusionMetrics(dx.confusionMatrix(outcome, probability)),
    shiftPrevalence: () => dx.shiftPrevalence(probability, { from: 0.5, to: 0.1 }),
    tableFromMatrix: () => dx.tableFromMatrix(rows),
    tableFromRows: () => dx.tableFromRows(records),
    joinTables: () => dx.joinTables(keyed, keyed, { by: 'id' }),
    dataset: () => dx.dataset(table, { outcome }),
    stratifiedFolds: () => dx.stratifiedFolds(outcome),
    'crossValidate lda': () => dx.crossValidate(dx.lda(), data),
    'compareRecipes lda': () => dx.compareRecipes(dx.lda(), dx.lda({ priors: 'equal' }), data),
    'permutationTest lda, 19': () => dx.permutationTest(dx.lda(), data, { permutations: 19 }),
    'permutationImportance lda': () => dx.permutationImportance(dx.lda(), data),
    validateModel: () => dx.validateModel(network, data, { allowLeakage: true }),
    auditData: () => dx.auditData(data),
    'runStudy, one repeat': () => dx.runStudy(data, { repeats: 1 }),
    "saveModel, the study's": () => dx.saveModel(study.model),
    "loadModel, the study's": () => dx.loadModel(text),
    "predictOne, the study's": () => study.model.predictOne(records[0]),
    'predictOne, a network': () => network.predictOne(records[0]),
    rocPlot: () => rocPlot(study),
    renderReport: () => renderReport(study),
    toCsv: () => toCsv(table),
  };
}

const [small, large] = [await jobsOn(inputs(100, 5)), await jobsOn(inputs(2000, 20))];
console.log('Job | 100 x 5 | 2000 x 20');
for (const name of Object.keys(small)) {
  const times = [];
  for (const work of [small[name], large[name]]) {
    const { seconds } = await bestTime(work, 1);
    times.push(seconds > 0.3 ? seconds : (await bestTime(work, seconds > 0.01 ? 3 : 30)).seconds);
  }
  console.log([name, ...times.map(formatTime)].join(' | '));
}

const importing =
  "const start = performance.now(); await import('dxlearn'); console.log((performance.now() - start) / 1000);";
const evaluate = globalThis.Deno ? ['eval', importing] : ['--input-type=module', '-e', importing];
report(
  'Importing the root',
  Math.min(
    ...Array.from({ length: 9 }, () =>
      Number(execFileSync(process.execPath, evaluate, { env: { ...process.env, NO_COLOR: '1' } })),
    ),
  ),
);

const { data } = inputs(200, 10);
const sizes = [];
for (let round = 0; round < 4; round++) {
  for (let seed = 0; seed < 1000; seed++) await dx.fit(dx.mlp({ decay: 1, epochs: 10 }), data, { seed });
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  sizes.push(((heapUsed + external) / 1e6).toFixed(1));
}
console.log(`Memory in use after each thousand fits | ${sizes.join(', ')} MB`);
