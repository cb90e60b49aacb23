import { impute, oneHot, rangeScale, rankTransform, standardize } from 'dxlearn';
import { describeContract } from '../../support/contract.js';
import { simulatePatients } from '../../support/simulate.js';

const data = simulatePatients();
describeContract(impute, { data });
describeContract(impute, { data, options: { indicators: true, method: 'mean' } });
describeContract(oneHot, { data });
describeContract(rangeScale, { data });
describeContract(standardize, { data, options: { except: ['age'] } });
describeContract(rankTransform, { data });
