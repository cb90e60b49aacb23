import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { algebraKernels } from '../../src/kernels/algebra.js';
import { exp, log1p, squash } from '../../src/kernels/elementary.js';
import { lbfgsKernels } from '../../src/kernels/lbfgs.js';
import { addOuterProducts, solvePositive } from '../../src/kernels/matrix.js';
import { networkKernels } from '../../src/kernels/network.js';
import { openWorkspace, openWorkspaceCount, padded, withWorkspace } from '../../src/kernels/workspace.js';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';

/** Runs work on arrays of seeded noise with each back end, and expects the same bits in every array and the result. */
function expectAgreement(file, lengths, { seed, size }, work) {
  const [simd, plain] = [file, { plain: file.plain }].map((backEnd) =>
    withWorkspace(backEnd, lengths, (kernels, arrays) => {
      const random = createRandom(seed);
      for (const array of Object.values(arrays)) array.set(array.map(() => size * (random() - 0.5)));
      const at = Object.fromEntries(Object.entries(arrays).map(([name, array]) => [name, array.byteOffset]));
      return [work(kernels, at, arrays), Object.values(arrays).map((array) => Array.from(array))];
    }),
  );
  expect(simd).toEqual(plain);
}

const anyCase = fc.record({
  seed: fc.nat(),
  size: fc.constantFrom(0.01, 2, 300),
  rows: fc.integer({ min: 1, max: 9 }).map((fours) => 4 * fours),
  inputs: fc.integer({ min: 1, max: 9 }),
  hidden: fc.integer({ min: 1, max: 9 }),
  gain: fc.constantFrom(1, 2),
  squared: fc.nat(1),
});

test('the compiled kernels are WebAssembly, not the fallback', () => {
  for (const file of [networkKernels, algebraKernels, lbfgsKernels]) {
    expect(withWorkspace(file, {}, (kernels) => String(Object.values(kernels)[0]))).toContain('[native code]');
  }
});

test('both back ends give the same bits for a softmax layer', async () => {
  await fc.assert(
    fc.property(anyCase, fc.integer({ min: 3, max: 9 }), (given, classes) => {
      const { rows, hidden, gain, squared } = given;
      const size = classes * (hidden + 1);
      const lengths = {
        w: size,
        g: size,
        units: rows * (hidden + 1),
        z: rows * classes,
        y: rows,
        share: rows,
        spare: 9 * rows,
      };
      expectAgreement(networkKernels, lengths, given, (kernels, { w, g, units, z, y, share, spare }) => {
        kernels.respond(units, hidden, 8 * rows, w, z, classes);
        const loss = kernels.softmaxLossAndSlopes(z, classes, y, share, 8 * rows, squared, spare);
        kernels.propagate(units, hidden, 8 * rows, gain, w, z, g, classes, spare);
        return loss;
      });
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('both back ends give the same bits for a network', async () => {
  await fc.assert(
    fc.property(anyCase, (given) => {
      const { rows, inputs, hidden, gain, squared } = given;
      const size = hidden * (inputs + 2) + 1;
      const lengths = {
        x: rows * (inputs + 1),
        w: size,
        g: size,
        units: rows * (hidden + 4),
        z: rows,
        y: rows,
        share: rows,
      };
      expectAgreement(networkKernels, lengths, given, (kernels, { x, w, g, units, z, y, share }) => {
        kernels.computeOutputs(x, inputs, 8 * rows, w, hidden, gain, units);
        kernels.respond(units, hidden, 8 * rows, w, z, 1);
        const loss = kernels.lossAndSlopes(z, y, share, 8 * rows, squared, x);
        kernels.propagate(units, hidden, 8 * rows, gain, w, z, g, 1, 0);
        kernels.addDots(g, 8 * (inputs + 1), units, 8 * rows, hidden, x, 8 * rows, inputs + 1, 8 * rows);
        return [loss, kernels.sumLogs(x, share, 8 * rows), kernels.productExcess(x, rows - 1)];
      });
    }),
  );
});

test('both back ends give the same bits for linear algebra', async () => {
  await fc.assert(
    fc.property(anyCase, (given) => {
      const { rows, inputs } = given;
      const lengths = { x: rows * (inputs + 3), matrix: rows * rows, b: rows, scratch: rows };
      expectAgreement(algebraKernels, lengths, given, (kernels, at, { x, matrix, b, scratch }) => {
        addOuterProducts(kernels, matrix.fill(0), rows, x, inputs, rows);
        const rank = solvePositive(kernels, matrix, rows, b, scratch);
        kernels.multiplyRows(at.b, at.b, at.x, 8 * rows);
        return rank;
      });
    }),
  );
});

test('a solved system gives its right-hand side back', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 14 }), (seed, size) => {
      const [random, stride] = [createRandom(seed), padded(size)];
      withWorkspace(
        algebraKernels,
        { x: 40 * stride, matrix: size * stride, b: size, scratch: size },
        (kernels, { x, matrix, b, scratch }) => {
          x.set(x.map((_, i) => (i % stride < size ? random() - 0.5 : 0)));
          const target = b.map(random);
          b.set(target);
          addOuterProducts(kernels, matrix, size, x, 40, stride);
          expect(solvePositive(kernels, matrix, size, b, scratch)).toBe(size);
          const entry = (i, j) =>
            Array.from({ length: 40 }).reduce((total, _, k) => total + x[k * stride + i] * x[k * stride + j], 0);
          expectClose(
            b.map((_, i) => b.reduce((total, value, j) => total + entry(i, j) * value, 0)),
            target,
            { abs: 1e-12 },
          );
        },
      );
    }),
  );
});

test("the elementary functions agree with the engine's", async () => {
  const squashed = (pair, gain) =>
    withWorkspace({ plain: { squash } }, { x: 2, scratch: 2 }, (kernels, { x, scratch }) => {
      x.set(pair);
      kernels.squash(x.byteOffset, 16, gain, scratch.byteOffset);
      return Array.from(x);
    });
  const shares = fc.integer({ min: -1e9, max: 1e9 }).map((value) => value / 1e9);
  await fc.assert(
    fc.property(shares, (share) => {
      expectClose(exp([700 * share, share]), [Math.exp(700 * share), Math.exp(share)], { rel: 2e-15 });
      expectClose(squashed([30 * share, share / 2], 2), [Math.tanh(30 * share), Math.tanh(share / 2)], { abs: 1e-15 });
      expectClose(
        squashed([60 * share, share], 1),
        [60 * share, share].map((x) => 1 / (1 + Math.exp(-x))),
        { abs: 1e-15 },
      );
      expectClose(log1p([share ** 2, share ** 20]), [Math.log1p(share ** 2), Math.log1p(share ** 20)], { rel: 1e-15 });
    }),
    { numRuns: 1000 },
  );
});

test('workspaces share no memory while open, and start zeroed when reused', () => {
  const [a, b] = [0, 1].map(() => openWorkspace(algebraKernels, { values: 5 }));
  a.arrays.values.fill(7);
  expect([Array.from(b.arrays.values), openWorkspaceCount()]).toEqual([[0, 0, 0, 0, 0], 2]);
  a.close();
  expect(
    withWorkspace(algebraKernels, { values: 5 }, (_, { values }) => [
      values.buffer === a.arrays.values.buffer,
      values[0],
    ]),
  ).toEqual([true, 0]);
  b.close();
});

test('a workspace past the limit is refused before anything is allocated', () => {
  expectRefusal(() => openWorkspace(algebraKernels, { matrix: 30_000 ** 2 }), 'TOO_LARGE', '6.7 GiB');
});

test('both back ends give the same bits for look-ups', async () => {
  await fc.assert(
    fc.property(anyCase, (given) => {
      const { rows, inputs } = given;
      expectAgreement(
        networkKernels,
        { units: 8 * rows, tables: 56, weights: 8, levels: 3, entries: rows * inputs },
        given,
        (kernels, at, { entries }) => {
          const offsets = new Int32Array(entries.buffer, entries.byteOffset, rows * inputs);
          offsets.set(offsets.map((_, i) => 64 * ((i * i) % 7)));
          kernels.addToEntries(at.units, 8 * rows, at.tables, at.entries, inputs);
          kernels.foldTable(at.tables, 128, at.weights, at.levels, 3);
          kernels.extendTable(at.tables, 128, at.weights, at.levels, 3);
          kernels.lookUpOutputs(at.units, 8 * rows, at.tables, at.entries, inputs, 2);
        },
      );
    }),
  );
});
