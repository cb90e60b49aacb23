export { type ContractCheck, type StepContractOptions, stepContract } from '../testing/step-contract.js';
