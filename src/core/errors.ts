import type { ErrorCode, WarningCode } from './codes.js';

/** Where a fault lies, for programs that point a user to it. Each field is there if it applies. */
export interface Place {
  /** The column's name. */
  readonly column?: string;
  /** The row's index in the table, from 0. */
  readonly row?: number;
  /** The line of the file, from 1. */
  readonly line?: number;
  /** The option that is wrong, or that settles the matter. */
  readonly option?: string;
}

/** Every refusal. `code` is stable and meant for programs; the message names the cause, the place and the remedy. */
export class DxError extends Error implements Place {
  override readonly name = 'DxError';
  /** The kind of refusal, such as `BAD_OPTION` or `LEAKAGE`. */
  readonly code: ErrorCode;
  /** The column's name. */
  declare readonly column?: string;
  /** The row's index in the table, from 0. */
  declare readonly row?: number;
  /** The line of the file, from 1. */
  declare readonly line?: number;
  /** The option that is wrong, or that settles the matter. */
  declare readonly option?: string;

  constructor(code: ErrorCode, message: string, { cause, ...place }: Place & ErrorOptions = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, place);
  }

  /** @internal Also true of an error from another copy of the library, such as the one in a worker. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'DxError';
  }
}

/** What a warning is about. Each field is there if it applies. */
export interface WarningPlace extends Omit<Place, 'row'> {
  /** The rows' indices in the table, from 0. */
  readonly rows?: readonly number[];
}

/** Something the user should know that did not stop the work. Warnings are returned, never printed. */
export interface Warning extends WarningPlace {
  readonly code: WarningCode;
  readonly message: string;
}

/** Records a warning. */
export type Warn = (code: WarningCode | (string & {}), message: string, place?: WarningPlace) => void;

/** A list of warnings, and the function that adds to it. */
export function collectWarnings(): { warnings: Warning[]; warn: Warn } {
  const warnings: Warning[] = [];
  return {
    warnings,
    warn: (code, message, place) => void warnings.push({ code: code as WarningCode, message, ...place }),
  };
}

/** The warnings without repeats, in order of first appearance. */
export function distinctWarnings(warnings: Iterable<Warning>): Warning[] {
  return [...new Map(Array.from(warnings, (warning) => [`${warning.code} ${warning.message}`, warning])).values()];
}
