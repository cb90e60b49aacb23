/** Every refusal. `code` is stable and meant for programs; the message names the cause, the place and the remedy. */
export class DxError extends Error {
  override readonly name = 'DxError';
  /** The kind of refusal, such as `BAD_OPTION` or `LEAKAGE`. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  /** @internal Also true of an error from another copy of the library, such as the one in a worker. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'DxError';
  }
}

/** Something the user should know that did not stop the work. Warnings are returned, never printed. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

/** Records a warning. */
export type Warn = (code: string, message: string) => void;

/** A list of warnings, and the function that adds to it. */
export function collectWarnings(): { warnings: Warning[]; warn: Warn } {
  const warnings: Warning[] = [];
  return { warnings, warn: (code, message) => void warnings.push({ code, message }) };
}

/** The warnings without repeats, in order of first appearance. */
export function distinctWarnings(warnings: Iterable<Warning>): Warning[] {
  return [...new Map(Array.from(warnings, (warning) => [`${warning.code} ${warning.message}`, warning])).values()];
}
