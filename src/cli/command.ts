// What a command is, and how its flags are read.

/** A flag. Its name is the library's option, and is written with dashes: `againstRest` is `--against-rest`. */
export interface Flag {
  /** What stands for its value in the help. A flag without one is a switch. */
  readonly value?: string;
  /** It may be given more than once. */
  readonly repeats?: boolean;
  readonly help: string;
}

/** Flags by their names. */
export type Flags = Readonly<Record<string, Flag>>;

/** One call of a command. */
export interface Call {
  readonly files: readonly string[];
  /** The flags that the command has. */
  readonly flags: Flags;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  /** Whether a switch was given. */
  has(flag: string): true | undefined;
  text(flag: string): string | undefined;
  number(flag: string): number | undefined;
  /** Every value of a flag that repeats. */
  all(flag: string): string[] | undefined;
  /** The same, but commas part values too, except in one of the `known` names. */
  list(flag: string, known?: readonly string[]): string[] | undefined;
}

/** A command of `dxlearn`. */
export interface Command {
  readonly summary: string;
  /** What stands for each argument in the help. One in brackets may be left out. */
  readonly arguments: readonly string[];
  readonly example: string;
  readonly flags: Flags;
  /** Its code, loaded only when it is called, so that each command starts quickly. */
  load(): Promise<{ run(call: Call): Promise<void> }>;
}

const MOST_PARTS_OF_A_NAME = 20;

/** A command line that is wrong in itself. It ends the command with code 2. */
export class UsageError extends Error {}

/** A flag as it is typed. */
export function spelt(flag: string): string {
  return `--${flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

// A known name may hold commas itself, as "Platelets, x10^9/L" does.
function splitList(text: string, known: ReadonlySet<string>): string[] {
  const parts = text.split(',');
  const names: string[] = [];
  while (parts.length > 0) {
    const joined = (count: number): string => parts.slice(0, count).join(',').trim();
    let count = Math.min(parts.length, MOST_PARTS_OF_A_NAME);
    while (count > 1 && !known.has(joined(count))) count--;
    names.push(joined(count));
    parts.splice(0, count);
  }
  return names;
}

/** Reads a command's part of the command line. */
export function parseCall(command: Command, args: readonly string[], signal: AbortSignal): Call {
  const options = Object.fromEntries(
    Object.entries(command.flags).map(([flag, { value }]) => [
      spelt(flag).slice(2),
      { type: value ? ('string' as const) : ('boolean' as const), multiple: true },
    ]),
  );
  // Not strict, since a value may start with a dash, as the missing code -999 does.
  const { values, positionals } = process
    .getBuiltinModule('node:util')
    .parseArgs({ args: [...args], options, strict: false });
  for (const [name, given] of Object.entries(values as Record<string, (string | boolean)[]>)) {
    const flag = Object.entries(command.flags).find(([each]) => spelt(each) === `--${name}`)?.[1];
    if (!flag) throw new UsageError(`There is no flag ${name.length > 1 ? '--' : '-'}${name}.`);
    if (given.some((value) => (flag.value ? value === true || String(value).startsWith('--') : value !== true)))
      throw new UsageError(
        flag.value ? `--${name} needs a value: --${name} ${flag.value}.` : `--${name} takes no value.`,
      );
    if (given.length > 1 && !flag.repeats) throw new UsageError(`--${name} was given twice.`);
  }
  const lacking = command.arguments.slice(positionals.length).find((name) => !name.startsWith('['));
  if (lacking) throw new UsageError(`${lacking} is missing.`);
  if (positionals.length > command.arguments.length)
    throw new UsageError(
      `There is one argument too many. It takes ${command.arguments.join(' ')}; put quotes round a name with spaces.`,
    );

  const all = (flag: string): string[] | undefined => values[spelt(flag).slice(2)] as string[] | undefined;
  return {
    files: positionals,
    flags: command.flags,
    signal,
    all,
    has: (flag) => all(flag) && true,
    text: (flag) => all(flag)?.[0],
    number(flag) {
      const text = all(flag)?.[0];
      if (text === undefined || (text.trim() !== '' && Number.isFinite(Number(text))))
        return text === undefined ? undefined : Number(text);
      throw new UsageError(`${spelt(flag)} must be a number, but was "${text}".`);
    },
    list: (flag, known = []) => all(flag)?.flatMap((value) => splitList(value, new Set(known))),
  };
}
