import type { ModelApplier } from '../../../recipe/applier.js';
import { oddsRatioSheets } from './effects.js';
import { linearApplier } from './linear-apply.js';
import type { LogisticRegressionState } from './logistic-regression-state.js';

/** Predicts with the fitted coefficients. */
export const logisticRegressionApplier: ModelApplier<'logisticRegression', LogisticRegressionState> =
  /* @__PURE__ */ linearApplier<'logisticRegression', LogisticRegressionState>('logisticRegression', {
    sheets: oddsRatioSheets,
    regression: (state) => state,
  });
