import { classWeights, decisionThreshold, logisticRegression, recalibrate } from 'dxlearn';
import { describeContract } from '../../support/contract.js';

const model = logisticRegression({ decay: 1 });
for (const options of [
  {},
  { at: 0.9 },
  { at: 'prevalence' },
  { sensitivity: 0.9 },
  { costs: { falsePositive: 1, falseNegative: 4 } },
]) {
  describeContract((given) => decisionThreshold(model, given), { options });
}
describeContract((options) => recalibrate(model, options));
describeContract((options) => classWeights(model, options));
