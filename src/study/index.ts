export { type RunStudyOptions, runStudy } from './run-study.js';
export type { Study, StudyData, StudyFolds } from './study.js';
