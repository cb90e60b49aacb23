import { dataset, progressBar, readCsv, runStudy, saveModel } from 'dxlearn';
import { workers } from 'dxlearn/parallel';
import { renderReport } from 'dxlearn/report';
import { showPatientForm } from './patient-form.js';

const page = Object.fromEntries(Array.from(document.querySelectorAll('[id]'), (element) => [element.id, element]));
const executor = workers();
let table;
let running;

function say(text) {
  page.status.textContent = text;
}

function offer(select, values) {
  select.replaceChildren(...values.map((value) => new Option(value, value)));
}

const classesOf = (name) => [...new Set(table.strings(name))].filter((value) => value !== null).sort();

async function openFile(file) {
  running?.abort();
  page.setup.hidden = page.results.hidden = true;
  try {
    table = await readCsv(file);
  } catch (error) {
    return say(error.message);
  }
  const outcomes = table.names.filter((name) => classesOf(name).length === 2).reverse();
  if (outcomes.length === 0) return say('No column has exactly two values, as an outcome must.');
  offer(page.outcome, outcomes);
  offer(page.positive, classesOf(page.outcome.value));
  offer(page.exclude, table.names);
  page.setup.hidden = false;
  say(`${table.rowCount} rows and ${table.names.length} columns.`);
}

function showStudy(study) {
  const report = renderReport(study);
  page.report.srcdoc = report;
  for (const [link, text] of [
    [page.model, saveModel(study.model)],
    [page.download, report],
  ]) {
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([text]));
  }
  showPatientForm(page.patient, study.model);
  page.results.hidden = false;
}

async function runOnce(event) {
  event.preventDefault();
  running = new AbortController();
  [page.start.disabled, page.cancel.disabled, page.results.hidden] = [true, false, true];
  try {
    const exclude = Array.from(page.exclude.selectedOptions, ({ value }) => value);
    const data = dataset(table, { outcome: page.outcome.value, positive: page.positive.value, exclude });
    showStudy(await runStudy(data, { executor, signal: running.signal, onProgress: progressBar({ write: say }) }));
  } catch (error) {
    say(running.signal.aborted ? 'Cancelled.' : error.message);
  }
  [page.start.disabled, page.cancel.disabled] = [false, true];
}

page.file.onchange = () => page.file.files[0] && openFile(page.file.files[0]);
page.drop.ondragover = (event) => event.preventDefault();
page.drop.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};
page.outcome.onchange = () => offer(page.positive, classesOf(page.outcome.value));
page.setup.onsubmit = runOnce;
page.cancel.onclick = () => running.abort();
