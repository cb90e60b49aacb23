export { runStudy, type Study, type StudyOptions } from './run-study.js';
