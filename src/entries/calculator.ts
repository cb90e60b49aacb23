export { mountCalculator } from '../report/calculator/mount-calculator.js';
