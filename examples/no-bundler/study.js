import { dataset, progressBar, readTable, runStudy } from './dxlearn/index.js';
import { workers } from './dxlearn/parallel.js';
import { rocPlot } from './dxlearn/plot.js';

const form = document.querySelector('#setup');
const show = (id, ...text) => document.getElementById(id).replaceChildren(...text);
const executor = workers();

async function studyFile({ file, outcome, positive }) {
  const table = await readTable(file);
  const data = dataset(table, { outcome, positive });
  const study = await runStudy(data, { executor, onProgress: progressBar({ write: (text) => show('status', text) }) });

  const { estimate, lower, upper } = study.validation.metrics.auc;
  show('status', `AUC ${estimate.toFixed(3)} (95% interval ${lower.toFixed(3)} to ${upper.toFixed(3)})`);
  rocPlot(study.validation).mount(document.querySelector('#figure'));

  // In use, this would be a new patient. The model has seen this one.
  const [patient] = table.take([0]).toRows();
  const { probability } = study.model.predictOne(patient);
  show('prediction', `The first row's probability of ${positive}: ${probability.toFixed(6)}`);
}

form.onsubmit = async (event) => {
  event.preventDefault();
  show('figure');
  show('prediction');
  form.start.disabled = true;
  await studyFile(Object.fromEntries(new FormData(form))).catch((error) => show('status', error.message));
  form.start.disabled = false;
};
