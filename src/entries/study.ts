export { type RunStudyOptions, runStudy } from '../study/run-study.js';
export type { Study, StudyData, StudyFolds } from '../study/study.js';
