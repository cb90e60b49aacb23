import type { Command, Flags } from './command.js';

const READING: Flags = {
  sheet: { value: 'NAME', help: 'the sheet of a workbook' },
  type: { value: 'COLUMN=TYPE', repeats: true, help: 'read a column as numeric, categorical or text' },
  missing: { value: '[COLUMN=]CODE', repeats: true, help: 'a code for a missing value, in one column or in all' },
  encoding: { value: 'LABEL', help: 'of a text file that is not UTF-8, such as windows-1252' },
  delimiter: { value: 'CHARACTER', help: 'between the cells; "tab" and "space" serve too' },
  decimal: { value: 'MARK', help: 'the decimal mark: . or ,' },
  skip: { value: 'N', help: 'how many lines stand above the header' },
  header: { value: 'N', help: 'how many rows the header has' },
  noHeader: { help: 'the first row is a patient; the columns are x0, x1 and so on' },
  quotes: { value: 'STYLE', help: 'how a quote is written in a cell: double, backslash or none' },
  rowNames: { help: 'each row starts with a name that the header has no cell for' },
  noRowNames: { help: 'rows start with no such name' },
  transpose: { help: 'the file has a column for each patient' },
  annotations: { value: 'COLUMNS', repeats: true, help: 'in such a file, the columns that describe a feature' },
  maxCells: { value: 'N', help: 'raise the limit on the size of a table' },
  maxBytes: { value: 'N', help: 'raise the limit on the size of a file' },
};

const OUTCOME: Flags = {
  outcome: { value: 'COLUMN', help: 'the diagnosis' },
  positive: { value: 'LABEL', help: 'the class to detect, of two' },
  negative: { value: 'LABELS', repeats: true, help: 'the classes to tell it from; others are left out' },
  againstRest: { help: 'tell the positive class from all the others' },
  classes: { value: 'all|LABELS', repeats: true, help: 'model three or more classes' },
  ordered: { help: 'the list of classes runs from lowest to highest' },
  group: { value: 'COLUMN', help: 'rows that belong together, such as those of one patient' },
  noGroup: { help: 'every row is another patient, whatever its identifier' },
};

const FEATURES: Flags = {
  features: { value: 'COLUMNS', repeats: true, help: 'the only columns that the model may use' },
  exclude: { value: 'COLUMNS', repeats: true, help: 'columns that the model may not use' },
};

const PREVALENCE: Flags = {
  prevalence: { value: 'SHARE', help: 'of the positive class where the model will be used' },
};
const FORCE: Flags = { force: { help: 'replace files that are there' } };
const JSON_OUTPUT: Flags = { json: { help: 'print JSON' } };

/** The commands, by their names. */
export const COMMANDS: Readonly<Record<string, Command>> = {
  study: {
    summary: 'Build and validate a model, and write its report, calculator, model and study',
    arguments: ['FILE'],
    example: 'patients.xlsx --outcome diagnosis --positive AgP --out results',
    flags: {
      ...OUTCOME,
      ...FEATURES,
      out: { value: 'FOLDER', help: 'for the four files (default: a new folder in out/)' },
      ...FORCE,
      threshold: {
        value: 'PROBABILITY',
        help: 'call positive from this probability, not risk (default: the training prevalence)',
      },
      sensitivity: { value: 'SHARE', help: 'or learn a threshold with this sensitivity' },
      specificity: { value: 'SHARE', help: 'or with this specificity' },
      ...PREVALENCE,
      comparator: { value: 'COLUMNS', repeats: true, help: 'the tests in use now, which the model should beat' },
      subgroups: { value: 'COLUMNS', repeats: true, help: 'give the figures for each level of these' },
      sites: { value: 'COLUMN', help: 'predict each site from the others' },
      external: { value: 'FILE', help: 'other patients to validate the final model on' },
      folds: { value: 'N', help: 'default 5' },
      repeats: { value: 'N', help: 'default 1 to 5, by the size of the table' },
      seed: { value: 'N', help: 'default 1' },
      workers: { value: 'N', help: 'threads (default: every core, unless the table is small)' },
      title: { value: 'TEXT', help: 'the heading of the report and the calculator' },
      ...READING,
      ...JSON_OUTPUT,
    },
    load: () => import('./study.js'),
  },
  describe: {
    summary: 'Show how each column is read and, with an outcome, Table 1',
    arguments: ['FILE'],
    example: 'patients.xlsx --outcome diagnosis --positive AgP',
    flags: { ...OUTCOME, ...FEATURES, ...READING, ...JSON_OUTPUT },
    load: () => import('./describe.js'),
  },
  predict: {
    summary: 'Score new patients, as CSV. FILE may be - for standard input',
    arguments: ['MODEL', 'FILE'],
    example: 'results/model.json new-patients.csv > scores.csv',
    flags: {
      id: {
        value: 'COLUMNS',
        repeats: true,
        help: 'copy these to the output (default: those named like an identifier)',
      },
      extrapolate: { help: 'also score values far beyond the training range' },
      out: { value: 'FILE', help: 'write here, and only if every row is scored' },
      ...FORCE,
      ...READING,
      ...JSON_OUTPUT,
    },
    load: () => import('./predict.js'),
  },
  validate: {
    summary: 'Test a finished model on patients from elsewhere',
    arguments: ['MODEL', 'FILE'],
    example: 'results/model.json other-site.csv --outcome diagnosis',
    flags: {
      ...OUTCOME,
      ...PREVALENCE,
      allowLeakage: { help: 'score rows that the model learnt from, with a warning' },
      out: { value: 'FILE', help: 'also write a report here' },
      ...FORCE,
      ...READING,
      ...JSON_OUTPUT,
    },
    load: () => import('./validate.js'),
  },
  report: {
    summary: 'Write the report or the calculator of a saved study again',
    arguments: ['STUDY'],
    example: 'results/study.json --title "Periodontitis" > report.html',
    flags: {
      calculator: { help: 'write the calculator in place of the report' },
      title: { value: 'TEXT', help: 'the heading' },
      out: { value: 'FILE', help: 'write here' },
      ...FORCE,
      json: { help: "write the study's figures as JSON in place of a page" },
    },
    load: () => import('./report.js'),
  },
  worker: {
    summary:
      'Run the tasks of redisQueue() on this machine. A URL with a password belongs in DXLEARN_REDIS_URL, as other users can read a command line',
    arguments: ['[REDIS_URL]'],
    example: 'redis://localhost:6379 --count 4',
    flags: {
      name: { value: 'NAME', help: 'the queue (default: default)' },
      count: { value: 'N', help: 'tasks at once (default: one for each core)' },
      steps: { value: 'FILE', help: 'a module that exports your own steps' },
      timeout: { value: 'SECONDS', help: "the silence after which this worker's tasks go to others (default: 30)" },
    },
    load: () => import('./worker.js'),
  },
};
