import { expect, test } from 'vitest';
import { asFlags } from '../../src/cli/as-flags.js';
import { COMMANDS } from '../../src/cli/commands.js';

test.each([
  [`Read it with { types: { "it's {a}": 'numeric' } }.`, `Read it with --type 'it'\\''s {a}=numeric'.`],
  ['Read it with { missing: { age: [999, -9] } }.', 'Read it with --missing age=999 --missing age=-9.'],
  [
    'If it names patients, set group: "record id"; or set "againstRest: true".',
    "If it names patients, set --group 'record id'; or set --against-rest.",
  ],
  ['runStudy: "folds" must be 2 or more. Set "group: false".', '--folds must be 2 or more. Set --no-group.'],
  ['Read it with { missing: { "bmi": [] } }.', "Read it with --missing 'bmi='."],
  ['Set "group" to another column, or to false.', 'Set --group to another column, or --no-group.'],
  ['Set "rowNames" to true if it is, or else to false.', 'Set --row-names if it is, or else --no-row-names.'],
  ['Set "header" to false if there are none, or to true.', 'Set --no-header if there are none, or --header 1.'],
  [`Or set "decimal" to '.' or ',', or stop.`, "Or set --decimal '.' or --decimal ',', or stop."],
  [`Set "quotes" to 'none' if so. Add it to "exclude".`, 'Set --quotes none if so. Add it to --exclude.'],
  ['Column "group" has "positive". Add it to "exclude".', 'Column "group" has "positive". Add it to --exclude.'],
])('%s is reworded', (message, expected) => {
  expect(asFlags(message, COMMANDS.study.flags)).toBe(expected);
});
