import { impute, logisticRegression, mlp, oneHot, pipeline, stack, standardize, tune } from 'dxlearn';
import { describeContract } from '../../support/contract.js';
import { simulatePatients } from '../../support/simulate.js';

const data = simulatePatients();
describeContract(() => pipeline(impute(), oneHot(), standardize()), { data, takesOptions: false });
describeContract(() => pipeline(impute(), oneHot(), mlp({ decay: 1 })), { data, takesOptions: false });
describeContract((options) => tune([mlp({ decay: 1 }), logisticRegression()], options));
describeContract((options) =>
  stack([mlp({ decay: 1 }), tune([1, 10].map((decay) => logisticRegression({ decay })))], options),
);
