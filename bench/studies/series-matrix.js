// Writes a simulated GEO file of 279 x 485,512 values, then reads it in a fresh process and reports its peak memory.
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { readSeriesMatrix } from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report, scratchFile } from '../support/measure.js';

const [SAMPLES, PROBES] = [279, 485_512];

if (process.argv[2]) {
  const { seconds, result } = await bestTime(() => readSeriesMatrix(process.argv[2]), 1);
  const peak = (1024 * process.resourceUsage().maxRSS) / (8 * SAMPLES * PROBES);
  report(`readSeriesMatrix, ${result.rowCount} x ${result.names.length}`, seconds, {
    note: `peak memory ${peak.toFixed(2)} times the matrix, limit 1.5`,
  });
} else {
  const { uniform } = draws('series matrix');
  const cells = (cell) => Array.from({ length: SAMPLES }, cell).join('\t');
  const file = scratchFile('series.txt', `!series_matrix_table_begin\n"ID_REF"\t${cells((_, i) => `"GSM${i}"`)}\n`);
  const lines = Array.from({ length: 1000 }, () => cells(() => uniform().toFixed(7)));
  for (let from = 0; from < PROBES; from += lines.length) {
    appendFileSync(
      file,
      lines
        .slice(0, PROBES - from)
        .map((line, i) => `"cg${String(from + i).padStart(8, '0')}"\t${line}\n`)
        .join(''),
    );
  }
  appendFileSync(file, '!series_matrix_table_end\n');
  spawnSync(process.execPath, [process.argv[1], file], { stdio: 'inherit' });
}
