// A panel of at most 8 tests against the default study on all the columns, on the same folds.
import {
  dataset,
  impute,
  logisticRegression,
  oneHot,
  panelSelector,
  pipeline,
  rankTransform,
  readCsv,
  runStudy,
} from 'dxlearn';

const ridge = pipeline(rankTransform({ to: 'normal' }), impute(), oneHot(), logisticRegression({ decay: 1 }));
const recipes = [pipeline(panelSelector({ maxFeatures: 8 }), ridge)];

for (const [name, options] of [
  ['alzheimer-csf', { outcome: 'Class', positive: 'Impaired' }],
  ['wdbc', { outcome: 'diagnosis', positive: 'malignant' }],
]) {
  const data = dataset(await readCsv(`examples/data/${name}.csv`), options);
  const full = await runStudy(data);
  const panel = await runStudy(data, { recipes });
  const auc = ({ validation }) => validation.metrics.auc.estimate.toFixed(3);
  const size = panel.validation.selection.reduce((total, { share }) => total + share, 0).toFixed(1);
  console.log(`${name} | ${data.table.names.length} columns: AUC ${auc(full)} | ${size} on average: AUC ${auc(panel)}`);
}
