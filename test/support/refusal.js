import { DxError } from 'dxlearn';
import { expect } from 'vitest';

function check(error, code, parts) {
  expect(error, String(error?.stack)).toBeInstanceOf(DxError);
  expect(error.code, error.message).toBe(code);
  for (const part of parts) expect(error.message).toMatch(part);
}

/** Expects a call to throw a DxError of this code, whose message has all the parts. */
export function expectRefusal(call, code, ...parts) {
  let thrown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  check(thrown, code, parts);
}

/** The same for a promise. */
export async function expectRejection(promise, code, ...parts) {
  check(
    await promise.then(
      () => undefined,
      (error) => error,
    ),
    code,
    parts,
  );
}

/** The codes of a result's warnings. */
export const warningCodes = ({ warnings }) => warnings.map(({ code }) => code);
