// Studies a CSV file and saves the model: `npm run demo`, or `npm run demo -- file.csv outcome positive [exclude…]`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DxError, dataset, readCsv, runStudy, saveModel } from 'dxlearn';

const bundled = [new URL('data/alzheimer-csf.csv', import.meta.url), 'Class', 'Impaired'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
// npm moves to the package's folder; paths are meant from where the user stood.
process.chdir(process.env.INIT_CWD ?? '.');

const show = ({ estimate, lower, upper }) => `${estimate.toFixed(3)} (${lower.toFixed(3)} to ${upper.toFixed(3)})`;

try {
  if (outcome === undefined)
    throw new DxError('USAGE', 'Usage: npm run demo -- file.csv outcome positive [columns to exclude]');
  const data = dataset(await readCsv(file), { outcome, positive, exclude });
  const study = await runStudy(data, {
    onProgress: ({ done, total }) => process.stderr.write(`\r${done}/${total} fits`),
  });
  console.log();
  for (const [name, figure] of Object.entries(study.validation.metrics)) {
    console.log(name.padEnd(14), show(figure).padEnd(26), show(study.baseline.metrics[name]));
  }
  for (const { message } of study.warnings) console.log(message);
  mkdirSync('out', { recursive: true });
  writeFileSync('out/model.json', saveModel(study.model));
  console.log(`Saved the model to ${resolve('out/model.json')}`);
} catch (error) {
  if (!(error instanceof DxError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
