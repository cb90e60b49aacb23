// What a study spends on importance, and what its report and file take, on simulated tables.
import { crossValidate, fit, loadStudy, runStudy, saveStudy } from 'dxlearn';
import { explain } from 'dxlearn/predict';
import { renderCalculator, renderReport } from 'dxlearn/report';
import { bestTime, report } from '../support/measure.js';
import { simulated } from '../support/workload.js';

for (const [rows, columns] of [
  [500, 12],
  [5000, 30],
  [100, 20_000],
]) {
  const data = simulated(rows, columns);
  const size = `${rows} x ${columns}`;
  const whole = await bestTime(() => runStudy(data), 2);
  const study = whole.result;
  const folds = { repeats: study.folds.repeats };
  const fits = await bestTime(async () => {
    for (const recipe of [study.recipe, study.baselineRecipe]) await crossValidate(recipe, data, folds);
    await fit(study.recipe, data);
  }, 2);
  const added = Math.round(100 * (whole.seconds / fits.seconds - 1));
  report(`runStudy, ${size}`, whole, {
    note: `importance, audit and summaries add ${added}% to its fits; the aim is at most 20%`,
  });
  report(`renderReport, ${size}`, await bestTime(() => renderReport(study)));
  report(`renderCalculator, ${size}`, await bestTime(() => renderCalculator(study.model)));
  const [patient] = data.table.take([0]).toRows();
  report(`explain, ${size}`, await bestTime(() => explain(study.model, patient)));
  report(`saveStudy and loadStudy, ${size}`, (await bestTime(() => loadStudy(saveStudy(study)))).seconds);
}
