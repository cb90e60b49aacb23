import {
  averagePrecision,
  brierScore,
  calibration,
  compareAuc,
  confusionMatrix,
  confusionMetrics,
  logLoss,
  netBenefit,
  proportion,
  rocAuc,
  rocCurve,
  youdenCuts,
} from 'dxlearn';
import { eachCase, expectClose } from '../support/reference.js';

function gridArea(y, scores) {
  const cuts = Array.from({ length: 51 }, (_, k) => confusionMatrix(y, scores, { threshold: (50 - k) / 50 }));
  const points = [[0, 0], ...cuts.map(({ tp, fp, fn, tn }) => [fp / (fp + tn), tp / (tp + fn)])];
  return points.slice(1).reduce((area, [x, height], i) => area + ((x - points[i][0]) * (height + points[i][1])) / 2, 0);
}

const estimates = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, { estimate }]) => [name, estimate]));

const methods = {
  single({ score, y, scores: { [score]: scores } }) {
    const { estimate, lower, upper } = rocAuc(y, scores);
    const cuts = youdenCuts(y, scores);
    return {
      auc: estimate,
      variance: (Math.max(estimate - lower, upper - estimate) / 1.959963984540054) ** 2,
      ci95: [lower, upper],
      youden: cuts.length > 0 ? cuts : null,
      averagePrecision: averagePrecision(y, scores),
      curve: rocCurve(y, scores),
      gridAuc: gridArea(y, scores),
    };
  },
  paired({ a, b, y, scores }) {
    const { estimate, z, pValue } = compareAuc(y, scores[a], scores[b]);
    return { difference: estimate, z, p: pValue };
  },
  confusion: (counts) => estimates(confusionMetrics(counts)),
  interval({ k, n, level }) {
    const limits = (interval) => ['lower', 'upper'].map((side) => proportion(k, n, { interval, level })[side]);
    return { wilson: limits('wilson'), clopperPearson: limits('clopperPearson') };
  },
  probabilities({ thresholds, y, p }) {
    const { slope, intercept, inTheLarge } = estimates(calibration(y, p));
    const { model, treatAll } = netBenefit(y, p, { thresholds });
    return {
      ...estimates({ brier: brierScore(y, p), logLoss: logLoss(y, p) }),
      calibrationSlope: slope,
      calibrationIntercept: intercept,
      calibrationInTheLarge: inTheLarge,
      netBenefit: model,
      treatAll,
    };
  },
};

for (const name of ['roc', 'metrics']) {
  eachCase(name, (item) => expectClose(methods[item.method](item), item.expected, item.tolerance));
}
