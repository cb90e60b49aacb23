import { scenarioName, simulatedClasses, simulatedPatients } from './patients.js';

const USUAL = [0.5, 0.3, 0.2];

const ofTwo = [false, true].flatMap((signal) => [
  ...[80, 400].flatMap((rows) => [5, 50].map((features) => ({ rows, features, signal }))),
  { rows: 160, features: 5, signal, visits: 4 },
]);

const ofThree = [
  ['3 classes', { rows: 120, features: 5, signal: false, shares: USUAL }],
  ['3 classes', { rows: 120, features: 5, signal: true, shares: USUAL }],
  ['3 classes', { rows: 120, features: 50, signal: true, shares: USUAL }],
  ['3 classes, one rare', { rows: 300, features: 5, signal: true, shares: [0.6, 0.35, 0.05] }],
  ['3 classes', { rows: 240, features: 5, signal: true, shares: USUAL, visits: 4 }],
  ['3 grades', { rows: 120, features: 5, signal: true, shares: USUAL, ordered: true }],
];

// Simulating a patient's visits leaves each row's distribution as it is, so the fresh rows need none.
const scenario = (name, simulate, settings) => ({
  name,
  draw: (run) => simulate(settings, `${name} ${run}`),
  fresh: (rows) => simulate({ ...settings, rows, visits: 1 }, 'fresh'),
});

/** The simulated studies on which intervals are checked. */
export const SCENARIOS = [
  ...ofTwo.map((settings) => scenario(scenarioName(settings), simulatedPatients, settings)),
  ...ofThree.map(([kind, settings]) => scenario(`${scenarioName(settings)}, ${kind}`, simulatedClasses, settings)),
];
