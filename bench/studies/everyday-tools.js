// The default study beside scikit-learn on the same folds: `node bench/studies/everyday-tools.js [set…]`.
import { runStudy } from 'dxlearn';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';
import { REAL_SETS, realSet } from '../support/real-sets.js';

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(REAL_SETS)) {
  const data = await realSet(name);
  const { seconds, result } = await bestTime(() => runStudy(data, { repeats: data.rowCount > 2000 ? 1 : 2 }), 1);
  const folds = result.validation.folds.map(({ trainRows, testRows }) => [[...trainRows], [...testRows]]);
  const matrix = Buffer.concat(data.table.names.map((column) => Buffer.from(data.table.numbers(column).buffer)));
  const job = JSON.stringify({ outcome: [...data.outcome], folds });
  const peer = runPeer('everyday_tools.py', scratchFile('x.bin', matrix), scratchFile('job.json', job));
  const areas = { dxlearn: result.validation.metrics.auc.estimate, ...peer?.areas };
  const note = Object.entries(areas)
    .map(([tool, area]) => `${tool} ${area.toFixed(3)}`)
    .join(', ');
  report(name, seconds, { peer: 'scikit-learn', seconds: peer?.seconds, target: 1, note });
}
