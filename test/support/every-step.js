import * as dx from 'dxlearn';

const search = { population: 6, generations: 2 };

/** A small recipe for each built-in kind of step. The one for sequences needs them; the others take numeric columns. */
export const EVERY_STEP = {
  ...Object.fromEntries(
    [
      dx.impute(),
      dx.standardize(),
      dx.rangeScale(),
      dx.splines(),
      dx.interactions({ pairs: [['x0', 'x1']] }),
      dx.rankTransform({ quantiles: 8, to: 'normal' }),
      dx.quantileBins(),
      dx.crossEntropyEncoder(),
      dx.pValueFilter({ count: 2 }),
      dx.entropyFilter({ count: 2 }),
      dx.varianceFilter({ count: 2 }),
      dx.randomFilter({ count: 2 }),
      dx.missingFilter(),
      dx.ardSelector(),
      dx.panelSelector({ maxFeatures: 2 }),
      dx.pdmSelector(),
      dx.gaSelector(search),
      dx.oneHot(),
      dx.ordinalEncoder(),
      dx.hydrophilicityEncoder(),
    ].map((step) => [step.kind, step]),
  ),
  ...Object.fromEntries(
    [
      dx.mlp({ hidden: 3 }),
      dx.logisticRegression(),
      dx.lda(),
      dx.fourierRidge({ decay: 1 }),
      dx.targetEncoding(dx.lda()),
      dx.pointsScore(),
      dx.forest({ trees: 10 }),
      dx.boostedTrees({ rounds: 10 }),
      dx.grnn(),
      dx.gaMlp({ ...search, epochs: 30 }),
      dx.tune([dx.lda(), dx.grnn()]),
      dx.stack([dx.lda(), dx.grnn()]),
      dx.pipeline(dx.impute(), dx.lda()),
      dx.decisionThreshold(dx.lda()),
      dx.recalibrate(dx.lda()),
      dx.classWeights(dx.logisticRegression()),
    ].map((step) => [step.kind, step]),
  ),
};
