// The lasso with its penalty chosen on five folds, on simulated columns that correlate 0.3, of which ten matter.
import { dataset, fit, logisticRegression, logLoss, rocAuc, tableFromMatrix } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, formatTime, report, runPeer, scratchFile } from '../support/measure.js';

for (const [rows, columns] of [
  [300, 5000],
  [3000, 50],
]) {
  const { uniform, normal } = draws(`lasso ${rows}`);
  const rowCount = 2 * rows;
  const shared = Float64Array.from({ length: rowCount }, normal);
  const values = Float64Array.from(
    { length: rowCount * columns },
    (_, cell) => Math.sqrt(0.3) * shared[cell % rowCount] + Math.sqrt(0.7) * normal(),
  );
  const outcome = shared.map((_, row) => {
    let logOdds = 0;
    for (let j = 0; j < 10; j++) logOdds += (j % 3 === 2 ? -0.8 : 0.8) * values[j * rowCount + row];
    return Number(uniform() < 1 / (1 + Math.exp(-logOdds)));
  });
  const all = dataset(tableFromMatrix(values, { rowCount, order: 'columns' }), { outcome });
  const [train, test] = [0, rows].map((from) => all.take(Array.from({ length: rows }, (_, row) => from + row)));

  let cpu = Infinity;
  const ours = await bestTime(async () => {
    const before = process.cpuUsage();
    const model = await fit(logisticRegression({ lasso: 'auto' }), train);
    const { user, system } = process.cpuUsage(before);
    cpu = Math.min(cpu, (user + system) / 1e6);
    return model;
  });
  const peer = runPeer('lasso.R', scratchFile('x', values), scratchFile('y', outcome), rows, columns);
  const summary = (seconds, lasso, risk) =>
    `CPU ${formatTime(seconds)}, lasso ${lasso.toFixed(2)}, held-out AUC ${rocAuc(test.outcome, risk).estimate.toFixed(4)}, log loss ${logLoss(test.outcome, risk).estimate.toFixed(4)}`;
  const own = summary(cpu, ours.result.step('logisticRegression').lasso, ours.result.predict(test).probability);
  const note = peer ? `${own}; the peer's ${summary(peer.cpu, peer.lasso, peer.risk)}` : own;
  report(`Lasso path, five folds, ${rows} x ${columns}`, ours, {
    peer: 'cv.glmnet',
    seconds: peer?.seconds,
    target: 1.5,
    note,
  });
}
