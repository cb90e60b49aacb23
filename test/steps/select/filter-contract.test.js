import { entropyFilter, missingFilter, pValueFilter, randomFilter, varianceFilter } from 'dxlearn';
import { describeContract } from '../../support/contract.js';
import { simulatePatients } from '../../support/simulate.js';

const data = simulatePatients();
describeContract(pValueFilter, { data });
describeContract(pValueFilter, { data, options: { covariates: ['age', 'genotype'], adjust: 'bh' } });
describeContract(entropyFilter, { data, options: { count: 2 } });
describeContract(varianceFilter, { data, options: { fraction: 0.5, except: ['age'] } });
describeContract(randomFilter, { data, options: { count: 1 } });
describeContract(missingFilter, { data, options: { maxShare: 0.1 } });
