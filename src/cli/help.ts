import { type Command, spelt } from './command.js';
import { COMMANDS } from './commands.js';

function aligned(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

/** The help of the whole program. */
export function programHelp(): string {
  return [
    'Usage: dxlearn COMMAND [flags]',
    'Turns a table of patients into a diagnostic model, and says how well it will do.',
    aligned(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary.split('. ')[0]])),
    `Example:\n  dxlearn study ${COMMANDS.study.example}\n  dxlearn predict ${COMMANDS.predict.example}`,
    'A table is CSV or other delimited text, an Excel workbook or an SPSS file.\nSee "dxlearn COMMAND --help" for its flags, and "dxlearn --version".',
  ].join('\n\n');
}

/** The help of one command. */
export function commandHelp(name: string, command: Command): string {
  return [
    `Usage: dxlearn ${name} ${command.arguments.join(' ')} [flags]`,
    `${command.summary}.`,
    aligned(Object.entries(command.flags).map(([flag, { value = '', help }]) => [`${spelt(flag)} ${value}`, help])),
    `Example:\n  dxlearn ${name} ${command.example}`,
  ].join('\n\n');
}
