// Puts a built-in step through the contract suite that the package ships.
import { stepContract } from 'dxlearn/testing';
import { describe, expect, test } from 'vitest';
import { openWorkspaceCount } from '../../src/kernels/workspace.js';
import { simulate } from './simulate.js';

/** Takes what `stepContract` takes. It also checks that no kernel's memory is left open. */
export function describeContract(factory, settings = {}) {
  describe(`the step contract, with options ${JSON.stringify(settings.options ?? {})}`, () => {
    for (const { name, run } of stepContract(factory, { data: simulate(), ...settings })) {
      test(name, async () => {
        await run();
        expect(openWorkspaceCount()).toBe(0);
      });
    }
  });
}
