/** The report's style sheet, for a desk, a phone and paper. */
export const STYLE = `
body { font: 15px/1.5 Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 840px; margin: 1.5em auto; padding: 0 14px; overflow-wrap: break-word; }
h1 { font-size: 1.6em; line-height: 1.2; margin: 0 0 0.2em; }
h2 { font-size: 1.2em; margin: 1.6em 0 0.6em; border-bottom: 1px solid #ccc; break-after: avoid; }
h3 { font-size: 1em; margin: 1.4em 0 0.4em; break-after: avoid; }
p, ul { margin: 0.6em 0; }
ul { padding-left: 1.3em; }
.aside, figcaption { color: #555; font-size: 0.87em; }
.alarm { background: #fdeee4; border-left: 4px solid #d55e00; padding: 0.5em 0.8em; font-weight: bold; }
.headlines { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.5em; margin: 0.8em 0; }
.headlines div { display: grid; align-content: space-between; background: #eef5fa; padding: 0.5em 0.6em; }
.headlines dt, .headlines dd { margin: 0; font-size: 0.87em; }
.headlines strong { display: block; font-size: 1.9em; line-height: 1.2; }
.warnings { border-left: 4px solid #d55e00; padding-left: 1.6em; }
.warnings code { color: #555; font-size: 0.8em; }
.table { overflow-x: auto; margin: 0.6em 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 0.93em; }
tr { break-inside: avoid; }
th, td { padding: 0.25em 0 0.25em 1.4em; text-align: right; vertical-align: top; border-bottom: 1px solid #e3e3e3; }
th { vertical-align: bottom; border-bottom-color: #888; }
td span { white-space: nowrap; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
.of-words th, .of-words td { text-align: left; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 1em 1.5em; margin: 1em 0; }
figure { margin: 0; break-inside: avoid; }
svg { max-width: 100%; height: auto; }
pre { background: #f5f5f5; padding: 0.8em; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.85em; }
@media screen and (max-width: 600px) {
  h1 { font-size: 1.35em; }
  table { font-size: 0.87em; }
  th, td { padding-left: 0.5em; }
  .of-figures td span { display: block; color: #555; font-size: 0.88em; }
  .table { background: linear-gradient(to left, #fff 50%, #fff0) right / 32px 100% no-repeat local, linear-gradient(to left, #0003, #0000) right / 12px 100% no-repeat; }
  .of-figures td + td { white-space: nowrap; }
  .of-figures th:first-child, .of-figures td:first-child { position: sticky; left: 0; background: #fff; padding-right: 0.4em; }
}
@page { margin: 16mm; }
@media print {
  body { font-size: 10pt; margin: 0; padding: 0; }
  .table { overflow: visible; }
  .table:not(:has(tr:nth-child(16))) { break-inside: avoid; }
  .figures { grid-template-columns: 1fr 1fr; }
  svg { max-width: 72mm; }
  pre { break-inside: avoid; }
  p:not(.aside):has(+ .table, + .figures, + pre) { break-inside: avoid; break-after: avoid; }
  .headlines div, .alarm { print-color-adjust: exact; }
}
`;
