import { fittedStep, names, type SavedStep, savedStep } from '../recipe/saved.js';
import { gaMlpApplier } from './ga-apply.js';
import { missingFilterApplier, selectionApplier } from './selection-apply.js';

const SELECTING_KINDS = [
  'pValueFilter',
  'entropyFilter',
  'varianceFilter',
  'randomFilter',
  'ardSelector',
  'pdmSelector',
  'gaSelector',
];

/** The steps of this folder. */
export function savedSelectSteps(): SavedStep[] {
  return [
    ...SELECTING_KINDS.map((kind) => savedStep(selectionApplier(kind), { selected: names(), passed: names() })),
    savedStep(missingFilterApplier, { dropped: names() }),
    savedStep(gaMlpApplier, { selected: names(), model: fittedStep() }),
  ];
}
