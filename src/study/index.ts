export { runStudy, type StudyOptions } from './run-study.js';
export type { Study, StudyData, StudyFolds } from './study.js';
