import * as fc from 'fast-check';
import { expect } from 'vitest';

fc.configureGlobal({ seed: 1, numRuns: 50 });

// A table hides its storage, so two of them are compared by what they show.
const isTable = (value) => typeof value?.numberBlockAt === 'function';
expect.addEqualityTesters([
  function (a, b) {
    const shown = (table) => [table.names, table.toRows(), table.warnings];
    return isTable(a) && isTable(b) ? this.equals(shown(a), shown(b)) : undefined;
  },
]);
