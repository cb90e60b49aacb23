import { boostedTrees, forest } from 'dxlearn';
import { describeContract } from '../../support/contract.js';
import { simulatePatients } from '../../support/simulate.js';

const data = simulatePatients();

describeContract(forest, { options: { trees: 20 }, data });
describeContract(forest, { options: { trees: 20, splits: 'random' }, data });
describeContract(boostedTrees, { data });
describeContract(boostedTrees, { options: { rounds: 20, splits: 'random' }, data });
