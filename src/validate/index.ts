export { type AuditDataOptions, auditData } from './audit-data.js';
export { auditValidation } from './audit-validation.js';
export { type Comparison, compareRecipes, compareValidations, type Differences } from './compare.js';
export { type CrossValidateOptions, crossValidate, type ResamplingOptions } from './cross-validate.js';
export { type Importance, type PermutationImportanceOptions, permutationImportance } from './permutation-importance.js';
export { type PermutationTest, type PermutationTestOptions, permutationTest } from './permutation-test.js';
export type { Folds } from './resampling.js';
export { type ValidateModelOptions, validateModel } from './validate-model.js';
export type { FoldMetricName, FoldResult, MetricName, Performance, Validation } from './validation.js';
