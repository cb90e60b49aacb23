// The AUC of a million simulated scores, then the other metrics, the audit and the steps that decide.
import {
  auditData,
  averagePrecision,
  calibration,
  calibrationCurve,
  classWeights,
  compareAuc,
  crossValidate,
  dataset,
  decisionThreshold,
  fit,
  logisticRegression,
  netBenefit,
  permutationImportance,
  permutationTest,
  recalibrate,
  rocAuc,
  rocCurve,
  tableFromMatrix,
  validateModel,
  youdenCuts,
} from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';
import { simulatedPatients } from '../support/patients.js';

const { uniform, normal } = draws('roc');
const truth = Float64Array.from({ length: 1e6 }, () => Number(uniform() < 0.3));
const scores = truth.map((label) => 1 / (1 + Math.exp(1.35 - label - normal())));

for (const [job, values, target] of [
  ['AUC of 1e6 scores, ours with its interval', scores, 4],
  ['The same, rounded to two places', scores.map((score) => Math.round(100 * score) / 100)],
]) {
  const ours = await bestTime(() => rocAuc(truth, values), 10);
  const peer = runPeer('roc.py', scratchFile('truth', truth), scratchFile('scores', values));
  if (peer && Math.abs(peer.area - ours.result.estimate) > 1e-9) throw new Error(`${job}: the areas differ.`);
  report(job, ours, { peer: 'scikit-learn', seconds: peer?.seconds, target });
}

const time = async (job, work) => report(job, await bestTime(work, 3));
for (const rows of [200, 1e6]) {
  const [labels, risks, others] = [truth, scores, scores.toReversed()].map((values) => values.subarray(0, rows));
  for (const metric of [rocCurve, averagePrecision, youdenCuts, calibration, calibrationCurve, netBenefit]) {
    await time(`${metric.name}, ${rows} rows`, () => metric(labels, risks));
  }
  await time(`compareAuc, ${rows} rows`, () => compareAuc(labels, risks, others));
}

const ridge = logisticRegression({ decay: 1 });
for (const rows of [200, 20_000]) {
  const [data, fresh] = [1, 2].map((seed) => simulatedPatients({ rows, features: 10, signal: true }, seed));
  const model = await fit(ridge, data);
  await time(`auditData, ${rows} x 10`, () => auditData(data));
  await time(`validateModel, ${rows} x 10`, () => validateModel(model, fresh));
  await time(`crossValidate, ${rows} x 10`, () => crossValidate(ridge, data));
  await time(`permutationImportance, ${rows} x 10`, () => permutationImportance(ridge, data));
  await time(`permutationTest, 19 permutations, ${rows} x 10`, () =>
    permutationTest(ridge, data, { permutations: 19 }),
  );
  for (const step of [decisionThreshold, recalibrate, classWeights]) {
    await time(`${step.name}, ${rows} x 10`, () => fit(step(ridge), data));
  }
}

const [rowCount, probes] = [279, 485_512];
const betas = new Float64Array(rowCount * probes);
for (let cell = 0; cell < betas.length; cell++) betas[cell] = uniform();
const wide = dataset(tableFromMatrix(betas, { rowCount, order: 'columns' }), {
  outcome: truth.subarray(0, rowCount),
});
const audit = await bestTime(() => auditData(wide), 2);
report(`auditData, ${rowCount} x ${probes}`, audit.seconds, { note: `${audit.result.length} warnings on noise` });
