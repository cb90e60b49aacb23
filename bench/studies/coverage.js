// How often the 95% intervals hold the truth: the figure of the final model on 20,000 fresh rows. All is simulated.
// node bench/studies/coverage.js [ridge | study | paired] [a pattern for the scenarios' names] [runs]
import { compareRecipes, crossValidate, fit, logisticRegression, mlp, runStudy, validateModel } from 'dxlearn';
import { SCENARIOS } from '../support/coverage-scenarios.js';

const [procedure = 'ridge', pattern = '', runs = 300] = process.argv.slice(2);
const FRESH_ROWS = 20_000;
const ridge = logisticRegression({ decay: 3 });
const network = mlp({ hidden: 4, decay: 1 });

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

// Beside the figures of the whole go those of the last class, which is the rarest.
function figuresOf({ metrics, byClass, classes }) {
  const { auc, sensitivity } = byClass[classes.at(-1)];
  return { ...metrics, classAuc: auc, classSensitivity: sensitivity };
}

const truthOf = (model, fresh) => mapValues(figuresOf(validateModel(model, fresh)), ({ estimate }) => estimate);

const procedures = {
  async ridge(data, fresh, seed) {
    return [figuresOf(await crossValidate(ridge, data, { seed })), truthOf(await fit(ridge, data), fresh)];
  },
  async study(data, fresh, seed) {
    const { validation, model } = await runStudy(data, { seed });
    return [figuresOf(validation), truthOf(model, fresh)];
  },
  async paired(data, fresh, seed) {
    const { difference } = await compareRecipes(network, ridge, data, { seed });
    const first = truthOf(await fit(network, data, { seed }), fresh);
    const second = truthOf(await fit(ridge, data), fresh);
    return [difference, mapValues(first, (value, name) => value - second[name])];
  },
};

function namesFor({ classes, ordered }) {
  const common = ['auc', 'accuracy', 'brier'];
  if (procedure === 'paired') return common;
  if (classes.length === 2)
    return [...common, 'sensitivity', 'specificity', 'mcc', 'positiveLikelihoodRatio', 'calibrationSlope'];
  const kappa = ordered ? 'weightedKappa' : 'kappa';
  return [...common, 'logLoss', 'balancedAccuracy', kappa, 'calibrationSlope', 'classAuc', 'classSensitivity'];
}

console.log(`Coverage (%) and median width in ${runs} runs; standard error ${Math.sqrt((95 * 5) / runs).toFixed(1)}`);
for (const scenario of SCENARIOS.filter(({ name }) => name.match(pattern))) {
  const fresh = scenario.fresh(FRESH_ROWS);
  const trials = [];
  for (let run = 0; run < runs; run++) trials.push(await procedures[procedure](scenario.draw(run), fresh, run));
  const cells = namesFor(fresh).map((name) => {
    // An undefined interval counts as a miss.
    const hits = trials.filter(
      ([{ [name]: interval }, truth]) => interval.lower <= truth[name] && truth[name] <= interval.upper,
    );
    const widths = Float64Array.from(trials, ([{ [name]: interval }]) => interval.upper - interval.lower).sort();
    return `${name} ${((100 * hits.length) / runs).toFixed(1)} (${widths[runs >> 1].toFixed(3)})`;
  });
  console.log([scenario.name, ...cells].join(' | '));
}
