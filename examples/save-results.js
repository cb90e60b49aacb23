// What the papers' examples share: a table of results, and writing it with the figures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromRows } from 'dxlearn';
import { toCsv } from 'dxlearn/report';

const rounded = (value) => Number(value.toFixed(3));

/** A row for each validation: its AUC with the 95% interval, and the three figures that the papers report. */
export function resultRows(validations) {
  return Object.entries(validations).map(([method, { metrics }]) => ({
    method,
    auc: rounded(metrics.auc.estimate),
    aucLower: rounded(metrics.auc.lower),
    aucUpper: rounded(metrics.auc.upper),
    sensitivity: rounded(metrics.sensitivity.estimate),
    specificity: rounded(metrics.specificity.estimate),
    accuracy: rounded(metrics.accuracy.estimate),
  }));
}

/** The same validations, with some words after each name. */
export function suffixed(validations, suffix) {
  return Object.fromEntries(Object.entries(validations).map(([name, result]) => [`${name}, ${suffix}`, result]));
}

/** Writes each figure as SVG and each list of rows as CSV, in out/<paper>. */
export function saveResults(paper, { figures, tables }) {
  const folder = join('out', paper);
  mkdirSync(folder, { recursive: true });
  const files = [
    ...Object.entries(figures).map(([name, figure]) => [`${name}.svg`, figure.svg]),
    ...Object.entries(tables).map(([name, rows]) => [`${name}.csv`, toCsv(tableFromRows(rows))]),
  ];
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  console.log(`Wrote to ${folder}: ${files.map(([name]) => name).join(', ')}`);
}
