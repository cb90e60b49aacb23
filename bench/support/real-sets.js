import { dataset, readCsv } from 'dxlearn';
import { sharedData } from './data.js';

const between = (first, last) => (names) => names.slice(names.indexOf(first), names.indexOf(last) + 1);
const probes = (names) => names.filter((name) => name.startsWith('cg'));

/** Each real data set's file, outcome, positive class and choice of features. */
export const REAL_SETS = {
  coimbra: ['coimbra/coimbra.csv', 'Classification', 2, between('Age', 'MCP.1')],
  meningitis: ['meningitis/meningitis.csv', 'abm', 1, between('blood_wbc', 'csf_mono_pct')],
  'nhanes-perio': ['nhanes-perio/nhanes-perio.csv', 'perio', 1, between('female', 'hba1c')],
  'nhanes-nutrients': ['nhanes-nutrients/nhanes-nutrients.csv.gz', 'overweight', 1, between('acar', 'zinc')],
  'ms-gse106648': ['ms-gse106648/ms-gse106648.csv.gz', 'disease_state', 'MS case', probes],
  'ra-gse42861': ['ra-gse42861/ra-gse42861.csv.gz', 'disease', 1, probes],
  wdbc: ['wdbc/wdbc.csv', 'diagnosis', 'malignant', (names) => names.filter((name) => name !== 'diagnosis')],
  'alzheimer-csf': [
    'alzheimer-csf/alzheimer-csf.csv',
    'Class',
    'Impaired',
    (names) => names.filter((name) => !/^(Class|Genotype)$/.test(name)),
  ],
  'all-leukaemia': ['all-leukaemia/all-leukaemia.csv.gz', 'mol.biol', 'BCR/ABL', (names) => names.slice(5)],
};

/** One of them, as a data set. */
export async function realSet(name) {
  const [file, outcome, positive, choose] = REAL_SETS[name];
  const table = await readCsv(sharedData(file));
  return dataset(table, { outcome, positive, features: choose(table.names) });
}
