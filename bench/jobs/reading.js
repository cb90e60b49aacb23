import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parseCsv, readCsv, readFasta, readTable } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { uniform } = draws('reading');

function simulatedFile(name, rows, columns, spell) {
  const line = (cell) => Array.from({ length: columns }, cell).join(',');
  const lines = [line((_, j) => `s${j}`), ...Array.from({ length: rows }, () => line(() => spell(uniform())))];
  return scratchFile(name, `${lines.join('\n')}\n`);
}

for (const [job, rows, spell, target] of [
  ['Read a 134 MB table of six decimals', 53_400, (value) => value.toFixed(6), 1.5],
  ['Read a 27 MB table of 17-digit numbers', 5000, String],
]) {
  const file = simulatedFile(`${rows}.csv`, rows, 279, spell);
  const ours = await bestTime(() => readCsv(file));
  const pandas = runPeer('reading.py', file);
  const agrees = Math.abs(ours.result.numbers('s7').reduce((a, b) => a + b) / pandas?.sum - 1) < 1e-12;
  report(job, ours, { peer: 'pandas', seconds: pandas?.seconds, target, note: agrees ? 'same values' : undefined });
  if (!target) continue;
  const packed = gzipSync(readFileSync(file), { level: 1 });
  report('The same, a feature per line', (await bestTime(() => readCsv(file, { transpose: true }), 3)).seconds);
  report('The same, gzipped', (await bestTime(() => readCsv(packed), 2)).seconds);
}

const workbook = scratchFile('patients.xlsx');
const openpyxl = runPeer('workbook.py', workbook);
if (openpyxl) {
  const { seconds, result } = await bestTime(() => readTable(workbook), 1);
  const agrees = Math.abs(result.numbers('x7').reduce((a, b) => a + b) / openpyxl.sum - 1) < 1e-12;
  report('Read a 50,000 x 30 workbook', seconds, {
    peer: 'pandas with openpyxl',
    seconds: openpyxl.seconds,
    target: 1,
    note: agrees ? 'same values' : undefined,
  });
}

const wdbc = readFileSync(new URL('../../examples/data/wdbc.csv', import.meta.url), 'utf8');
report('parseCsv, 569 x 31', (await bestTime(() => parseCsv(wdbc), 20)).seconds);
const fasta = new Blob(Array.from({ length: 10_000 }, (_, i) => `>ab${i}\n${'EVQLVESGGG'.repeat(12)}\n`));
report('readFasta, 10,000 chains', (await bestTime(() => readFasta(fasta))).seconds);
