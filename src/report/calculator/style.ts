/** The calculator's styles. They reach nothing outside it. */
export const CALCULATOR_STYLE = `
.dxlearn-calculator { font: 16px/1.45 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; display: grid; gap: 1.5em; align-items: start; }
.dxlearn-calculator * { box-sizing: border-box; min-width: 0; }
.dxlearn-calculator .fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(10em, 1fr)); gap: 0.8em 1em; }
.dxlearn-calculator .field { display: grid; grid-row: span 3; grid-template-rows: subgrid; row-gap: 0.15em; }
.dxlearn-calculator label { align-self: end; font-weight: 600; margin: 0; }
.dxlearn-calculator :is(input, select, button) { font: inherit; min-height: 44px; padding: 0 0.6em; border: 1px solid #767676; border-radius: 4px; background: #fff; color: #111; }
.dxlearn-calculator :is(input, select) { width: 100%; }
.dxlearn-calculator [aria-invalid] { border: 2px solid #b3261e; }
.dxlearn-calculator :focus-visible { outline: 3px solid #0072b2; outline-offset: 1px; }
.dxlearn-calculator small { color: #555; }
.dxlearn-calculator .buttons { position: sticky; bottom: 0; display: flex; gap: 1em; padding: 0.7em 0; background: #fff; }
.dxlearn-calculator :is(input, select) { scroll-margin-bottom: 6em; }
.dxlearn-calculator button { padding: 0 1.4em; cursor: pointer; }
.dxlearn-calculator button[type=submit] { background: #005a8e; border-color: #005a8e; color: #fff; }
.dxlearn-calculator .answer { background: #f3f6f8; border-radius: 6px; padding: 1em; outline-offset: -3px; }
.dxlearn-calculator .risk { display: block; font-size: 1.5em; font-weight: 700; }
.dxlearn-calculator h3 { font-size: 1em; margin: 1em 0 0.3em; }
.dxlearn-calculator .doubts, .dxlearn-calculator .refusal { border-left: 4px solid #d55e00; padding-left: 0.8em; list-style: none; }
.dxlearn-calculator .reasons { list-style: none; padding: 0; margin: 0; }
.dxlearn-calculator .bar { display: block; height: 6px; margin-bottom: 0.4em; border-radius: 3px; print-color-adjust: exact; }
.dxlearn-calculator .up { background: #d55e00; }
.dxlearn-calculator .down { background: #0072b2; }
@media (min-width: 860px) {
  .dxlearn-calculator { grid-template-columns: 3fr 2fr; }
  .dxlearn-calculator aside { position: sticky; top: 1em; max-height: calc(100vh - 2em); overflow-y: auto; }
}
@media print { .dxlearn-calculator .buttons { display: none; } }
`;
