import { grnn, logisticRegression, mlp } from 'dxlearn';
import { describeContract } from '../../support/contract.js';
import { simulate } from '../../support/simulate.js';

const wide = simulate({ rows: 30, columns: 70 });
describeContract(mlp);
describeContract(mlp, { options: { decay: 1, starts: 3, activation: 'logsig', validationShare: 0.2 } });
describeContract(mlp, { data: wide, options: { hidden: 3 } });
describeContract(logisticRegression);
describeContract(logisticRegression, { data: wide, options: { decay: 'auto' } });
describeContract(grnn);
describeContract(grnn, { data: wide, options: { spread: 3 } });
