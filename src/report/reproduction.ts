// The code that repeats a study.
import type { Study } from '../study/study.js';
import type { Call } from '../study/study-calls.js';
import { asCode } from './methods.js';

// The variables that stand for what a study does not keep.
const STAND_INS: Readonly<Record<string, string>> = {
  outcome: 'yourOutcomes',
  group: 'yourGroups',
  folds: 'yourFolds',
  external: 'yourExternalData',
};

function optionsAsCode({ options, withheld }: Call): string {
  const lines = [
    ...Object.entries(options).map(([name, value]) => `${name}: ${asCode(value, '  ')}`),
    ...withheld.map((name) => `${name}: ${STAND_INS[name]}`),
  ];
  const inOne = `{ ${lines.join(', ')} }`;
  return inOne.length <= 60 && !inOne.includes('\n') ? inOne : `{\n${lines.map((line) => `  ${line},\n`).join('')}}`;
}

/** The calls that repeat a study, from the table as it was read. */
export function reproductionCode({ calls, data }: Study): string {
  const isPart = data.flow.leftOut.some(({ reason }) => reason === 'not chosen');
  return [
    ...(calls.dataset
      ? [
          '// `table` is your table, read as before. The functions come from dxlearn.',
          `const data = dataset(table, ${optionsAsCode(calls.dataset)})${isPart ? '.take(yourRows)' : ''};`,
        ]
      : []),
    `const study = await runStudy(data, ${optionsAsCode(calls.runStudy)});`,
  ].join('\n');
}
