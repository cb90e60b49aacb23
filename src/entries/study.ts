export { type DescribeDataOptions, describeData } from '../study/describe-data.js';
export { type LoadStudyOptions, loadStudy } from '../study/load-study.js';
export { runStudy } from '../study/run-study.js';
export { type SaveStudyOptions, saveStudy } from '../study/save-study.js';
export type { Study, StudyFolds } from '../study/study.js';
export type { Call, StudyCalls } from '../study/study-calls.js';
export type { StudyData } from '../study/study-data.js';
export type { RunStudyOptions } from '../study/study-options.js';
