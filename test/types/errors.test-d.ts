import type { DxError, ErrorCode, Warning } from 'dxlearn';

declare const error: DxError;
declare const warning: Warning;

error.code satisfies ErrorCode;
[error.column, error.option] satisfies (string | undefined)[];
[error.row, error.line] satisfies (number | undefined)[];
warning.rows satisfies readonly number[] | undefined;

export const known = [error.code === 'BAD_OPTION', warning.code === 'NEW_LEVEL', warning.code === 'acme/SKEWED'];
// @ts-expect-error No refusal has this code.
export const misspeltError = error.code === 'BAD_OPTIONS';
// @ts-expect-error No warning has this code.
export const misspeltWarning = warning.code === 'NEW_LEVELS';
