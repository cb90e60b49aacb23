// Studies a CSV file, and saves the model and a report.
// `npm run demo`, or `npm run demo -- file.csv outcome positive [columns to exclude]`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DxError, dataset, progressBar, readCsv, runStudy, saveModel } from 'dxlearn';
import { renderReport, toCsv } from 'dxlearn/report';

const bundled = [new URL('data/alzheimer-csf.csv', import.meta.url), 'Class', 'Impaired'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
// npm moves to the package's folder, but paths are meant from where the user stood.
process.chdir(process.env.INIT_CWD ?? '.');

try {
  if (outcome === undefined)
    throw new DxError('USAGE', 'Usage: npm run demo -- file.csv outcome positive [columns to exclude]');
  const data = dataset(await readCsv(file), { outcome, positive, exclude });
  const study = await runStudy(data, { onProgress: progressBar() });
  console.log(`\n${study}\n`);

  // Each run has a folder of its own, so that none replaces an earlier model.
  const folder = resolve('out', new Date().toISOString().replace(/[:.]/g, '-'));
  mkdirSync(folder, { recursive: true });
  const files = {
    'model.json': saveModel(study.model),
    'report.html': renderReport(study),
    'predictions.csv': toCsv(study.validation.predictions),
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(resolve(folder, name), text);
    console.log(`Saved ${resolve(folder, name)}`);
  }
} catch (error) {
  if (!(error instanceof DxError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
