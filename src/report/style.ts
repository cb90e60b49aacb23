/** The report's style sheet, for screen and paper. */
export const STYLE = `
body { font: 15px/1.5 Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 840px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.6em; margin-bottom: 0.2em; }
h2 { font-size: 1.15em; margin-top: 1.8em; border-bottom: 1px solid #ccc; break-after: avoid; }
.notice { color: #555; margin-top: 0; }
.result { font-size: 1.08em; }
.warnings { border-left: 4px solid #d55e00; padding-left: 1.6em; }
.warnings code { color: #555; font-size: 0.8em; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; break-inside: avoid; }
th, td { padding: 0.25em 0 0.25em 2em; text-align: right; border-bottom: 1px solid #e3e3e3; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 1em; margin-top: 1.5em; }
figure { margin: 0; break-inside: avoid; }
figcaption { color: #555; font-size: 0.87em; }
svg { max-width: 100%; height: auto; }
pre { background: #f5f5f5; padding: 0.8em; white-space: pre-wrap; font-size: 0.85em; break-inside: avoid; }
@page { margin: 18mm; }
@media print { body { font-size: 10.5pt; margin: 0; padding: 0; } }
`;
