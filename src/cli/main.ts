#!/usr/bin/env node
// The command `dxlearn`. Data goes to standard output, and all else to standard error.
import { printable } from '../core/display.js';
import { DxError } from '../core/errors.js';
import { VERSION } from '../core/version.js';
import { asFlags } from './as-flags.js';
import { parseCall, UsageError } from './command.js';
import { COMMANDS } from './commands.js';
import { commandHelp, programHelp } from './help.js';

const EXIT_CODES = { refusal: 1, usage: 2, SIGINT: 130, SIGTERM: 143 };

const [name, ...args] = process.argv.slice(2);
const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
const stopping = new AbortController();

async function main(): Promise<void> {
  const asks = (...flags: string[]): boolean => [name, ...args].some((arg) => flags.includes(arg));
  if (asks('--version', '-v')) return console.log(VERSION);
  if (asks('--help', '-h') || name === 'help') return console.log(command ? commandHelp(name, command) : programHelp());
  if (!command) throw new UsageError(name === undefined ? programHelp() : `There is no command "${name}".`);
  const call = parseCall(command, args, stopping.signal);
  // Only the first signal is handled, so a second one ends the process at once.
  const stop = (signal: 'SIGINT' | 'SIGTERM'): void => {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    stopping.abort(signal);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  await (await command.load()).run(call);
}

function report(error: NodeJS.ErrnoException): number {
  // Whoever reads the output, such as `head`, has had enough.
  if (error.code === 'EPIPE') return 0;
  if (stopping.signal.aborted) {
    console.error('\nStopped. No file was written.');
    return EXIT_CODES[stopping.signal.reason as 'SIGINT' | 'SIGTERM'];
  }
  const isRefusal = error instanceof DxError;
  const isUsage = error instanceof UsageError || (isRefusal && error.code === 'BAD_OPTION');
  const message = isRefusal ? asFlags(error.message, command?.flags ?? {}) : error.message;
  if (args.includes('--json')) {
    console.error(
      JSON.stringify({ error: { ...(isRefusal ? error : { code: isUsage ? 'BAD_OPTION' : error.code }), message } }),
    );
  } else if (name === undefined) {
    console.error(message);
  } else {
    console.error(
      `dxlearn: ${printable(message)}${isUsage ? `\nUsage: see "dxlearn ${command ? `${name} ` : ''}--help".` : ''}`,
    );
  }
  return isUsage ? EXIT_CODES.usage : EXIT_CODES.refusal;
}

main().catch((error) => {
  process.exitCode = report(error);
  // A source that is still open, such as standard input, must not keep the process alive.
  process.stdin.destroy();
});
