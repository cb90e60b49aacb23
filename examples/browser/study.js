import { dataset, describeColumns, progressBar, readTable, runStudy, saveModel, saveStudy } from 'dxlearn';
import { mountCalculator } from 'dxlearn/calculator';
import { workers } from 'dxlearn/parallel';
import { renderCalculator, renderReport } from 'dxlearn/report';
import { noCorrections, showColumns } from './columns.js';
import { element, onFileChosen } from './element.js';

const MOST_CLASSES = 12;
const READING_OPTIONS = ['sheet', 'encoding', 'delimiter', 'decimal', 'skip'];

const page = Object.fromEntries(Array.from(document.querySelectorAll('[id]'), (each) => [each.id, each]));
const executor = workers();
let file;
let table;
let corrections;
let work = new AbortController();

const say = (text) => page.status.replaceChildren(text);
const entered = (id) =>
  page[id].value === '' ? undefined : page[id].type === 'number' ? Number(page[id].value) : page[id].value;
const classesOf = (name) => [...new Set(table.strings(name))].filter((value) => value !== null).sort();

/** Ends whatever is under way, and takes down results that no longer match the settings. */
function startOver() {
  work.abort();
  work = new AbortController();
  page.results.hidden = true;
  return work.signal;
}

// The first choice is always empty, so that nothing is guessed.
function offer(select, prompt, choices) {
  const { value } = select;
  select.replaceChildren(
    new Option(prompt, ''),
    ...choices.map(([text, each = text]) => new Option(text, each, false, each === value)),
  );
}

function offerClasses() {
  const classes = entered('outcome') === undefined ? [] : classesOf(entered('outcome'));
  const choices =
    classes.length > 2
      ? [
          ['All the classes', { classes: 'all' }],
          ...classes.map((positive) => [`${positive}, against the rest`, { positive, againstRest: true }]),
        ]
      : classes.map((positive) => [positive, { positive }]);
  offer(
    page.positive,
    'Choose',
    choices.map(([text, options]) => [text, JSON.stringify(options)]),
  );
}

function describedColumns() {
  const roles = new Map([
    [entered('outcome'), 'outcome'],
    [entered('group'), 'group'],
  ]);
  return describeColumns(table).map((column) => ({ ...column, role: roles.get(column.name) ?? column.role }));
}

const listColumns = () => showColumns(page.columns, describedColumns(), corrections, page.find.value);

async function readFile() {
  const signal = startOver();
  try {
    table = await readTable(file, {
      ...Object.fromEntries(READING_OPTIONS.map((id) => [id, entered(id)])),
      types: Object.fromEntries(corrections.types),
      missing: Object.fromEntries(corrections.missing),
      signal,
    });
  } catch (error) {
    if (signal.aborted) return;
    page.setup.hidden = true;
    page.reading.open = READING_OPTIONS.includes(error.option);
    return say(error.message);
  }
  const outcomes = table.names.filter((name) => classesOf(name).length >= 2 && classesOf(name).length <= MOST_CLASSES);
  offer(
    page.outcome,
    'Choose',
    outcomes.map((name) => [name]),
  );
  offer(
    page.group,
    'No column',
    table.names.map((name) => [name]),
  );
  offerClasses();
  listColumns();
  page.setup.hidden = false;
  say(
    [
      `${file.name}: ${table.rowCount} rows and ${table.names.length} columns.`,
      ...table.warnings.map(({ message }) => message),
    ].join('\n'),
  );
}

function openFile(chosen) {
  file = chosen;
  corrections = noCorrections();
  page.setup.reset();
  for (const id of READING_OPTIONS) page[id].value = '';
  page.reading.hidden = false;
  return readFile();
}

function chosenData() {
  const columns = describedColumns().filter(({ role }) => role !== 'outcome' && role !== 'group');
  const isUsed = ({ name, role }) => corrections.use.get(name) ?? role === 'feature';
  // Only `features` brings back a column that would be left out, such as one that looks like an identifier.
  const choice = columns.some((column) => column.role !== 'feature' && isUsed(column))
    ? { features: columns.filter(isUsed).map(({ name }) => name) }
    : { exclude: columns.filter(({ name }) => corrections.use.get(name) === false).map(({ name }) => name) };
  return dataset(table, {
    outcome: entered('outcome'),
    ...JSON.parse(entered('positive')),
    group: entered('group'),
    ...choice,
  });
}

function showStudy(study) {
  const files = {
    'report.html': renderReport(study),
    'calculator.html': renderCalculator(study),
    'model.json': saveModel(study.model),
    'study.json': saveStudy(study),
  };
  for (const link of page.downloads.querySelectorAll('a')) URL.revokeObjectURL(link.href);
  const linkTo = ([download, text]) =>
    element('a', { download, href: URL.createObjectURL(new Blob([text])) }, download);
  page.downloads.replaceChildren('Download: ', ...Object.entries(files).map(linkTo));
  mountCalculator(page.patient, study);
  // A frame that loads while it is hidden may never be painted, so a new one goes in once the section shows.
  page.results.hidden = false;
  page.report.replaceChildren(element('iframe', { title: 'The report', sandbox: '', srcdoc: files['report.html'] }));
}

async function runOnce(event) {
  event.preventDefault();
  const signal = startOver();
  page.start.disabled = true;
  page.cancel.disabled = false;
  try {
    const settings = { threshold: entered('threshold'), prevalence: entered('prevalence') };
    showStudy(await runStudy(chosenData(), { ...settings, executor, signal, onProgress: progressBar({ write: say }) }));
  } catch (error) {
    say(signal.aborted ? 'Cancelled.' : error.message);
  }
  page.start.disabled = false;
  page.cancel.disabled = true;
}

onFileChosen(page.file, openFile);
page.drop.ondragover = (event) => event.preventDefault();
page.drop.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) openFile(event.dataTransfer.files[0]);
};
page.reading.onchange = readFile;
page.find.oninput = listColumns;
page.setup.onchange = ({ target }) => {
  if (target === page.find) return;
  if (target.className === 'reading') return readFile();
  startOver();
  offerClasses();
  if (target === page.outcome || target === page.group) listColumns();
};
page.setup.onsubmit = runOnce;
page.cancel.onclick = startOver;
