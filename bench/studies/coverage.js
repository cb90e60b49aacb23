// How often the 95% intervals hold the truth: the figure of the final model on 100,000 fresh rows. All is simulated.
// node bench/studies/coverage.js [ridge | study | paired] [a pattern for the scenarios' names] [runs]
import {
  brierScore,
  calibration,
  compareRecipes,
  confusionMatrix,
  confusionMetrics,
  crossValidate,
  fit,
  logisticRegression,
  mlp,
  rocAuc,
  runStudy,
} from 'dxlearn';
import { scenarioName, simulatedPatients } from '../support/patients.js';

const [procedure = 'ridge', pattern = '', runs = 300] = process.argv.slice(2);
const scenarios = [false, true].flatMap((signal) => [
  ...[80, 400].flatMap((rows) => [5, 50].map((features) => ({ rows, features, signal }))),
  { rows: 160, features: 5, signal, visits: 4 },
]);

function truthOf(model, fresh) {
  const { probability } = model.predict(fresh);
  const figures = {
    auc: rocAuc(fresh.outcome, probability),
    brier: brierScore(fresh.outcome, probability),
    ...(names.includes('calibrationSlope') && { calibrationSlope: calibration(fresh.outcome, probability).slope }),
    ...confusionMetrics(confusionMatrix(fresh.outcome, probability, { threshold: model.threshold })),
  };
  return Object.fromEntries(Object.entries(figures).map(([name, { estimate }]) => [name, estimate]));
}

const [ridge, network] = [logisticRegression({ decay: 3 }), mlp({ hidden: 4, decay: 1 })];
const procedures = {
  async ridge(data, fresh, seed) {
    return [(await crossValidate(ridge, data, { seed })).metrics, truthOf(await fit(ridge, data), fresh)];
  },
  async study(data, fresh, seed) {
    const { validation, model } = await runStudy(data, { seed });
    return [validation.metrics, truthOf(model, fresh)];
  },
  async paired(data, fresh, seed) {
    const { difference } = await compareRecipes(network, ridge, data, { seed });
    const [first, second] = [
      truthOf(await fit(network, data, { seed }), fresh),
      truthOf(await fit(ridge, data), fresh),
    ];
    return [difference, Object.fromEntries(Object.keys(first).map((name) => [name, first[name] - second[name]]))];
  },
};

const names = ['auc', 'accuracy', 'brier'];
if (procedure !== 'paired')
  names.push('sensitivity', 'specificity', 'mcc', 'positiveLikelihoodRatio', 'calibrationSlope');
console.log(['scenario', ...names, 'width of auc', 'width of accuracy'].join(' | '));
for (const scenario of scenarios.filter((each) => scenarioName(each).match(pattern))) {
  const fresh = simulatedPatients({ ...scenario, rows: 100_000, visits: 1 }, 'fresh');
  const [covered, widths] = [names.map(() => 0), [0, 0]];
  for (let run = 0; run < runs; run++) {
    const data = simulatedPatients(scenario, `${scenarioName(scenario)} ${run}`);
    const [intervals, truth] = await procedures[procedure](data, fresh, run);
    names.forEach((name, i) => {
      const { lower, upper } = intervals[name];
      // An undefined interval counts as a miss.
      covered[i] += Number(lower <= truth[name] && truth[name] <= upper);
      if (i < widths.length) widths[i] += upper - lower;
    });
  }
  const cells = [
    ...covered.map((count) => ((100 * count) / runs).toFixed(1)),
    ...widths.map((total) => (total / runs).toFixed(3)),
  ];
  console.log([scenarioName(scenario), ...cells].join(' | '));
}
