import { dataset, fit, ordinalEncoder, quantileBins, tableFromColumns } from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { warningCodes } from '../../support/refusal.js';
import { simulatePatients } from '../../support/simulate.js';

for (const step of [ordinalEncoder, quantileBins]) describeContract(step, { data: simulatePatients() });

const fitOn = (step, x) => fit(step, dataset(tableFromColumns({ x }), { outcome: x.map((_, row) => row % 2) }));
const codes = (encoder, x) => Array.from(encoder.transform(tableFromColumns({ x })).numbers('x'));

test('genotypes are one however they are written, the heterozygote is in the middle, and a failed call is missing', async () => {
  const encoder = await fitOn(ordinalEncoder(), ['AA', 'GA', 'AG', 'A/A', 'AA', 'Und', 'NN']);
  expect(codes(encoder, ['aa', 'G|A', 'A/G', 'GG', null, 'xx', 'Und'])).toEqual([-1, 0, 0, 1, NaN, NaN, NaN]);
  expect([warningCodes(encoder), warningCodes(encoder.transform([{ x: 'CT' }]))]).toEqual([[], ['NEW_LEVEL']]);
  expect(codes(await fitOn(ordinalEncoder(), ['4G5G', '5G4G', '5G5G', '5G5G']), ['4G4G', '5G4G'])).toEqual([-1, 0]);
  expect(codes(await fitOn(ordinalEncoder(), [0, 2, 0, null]), [0, 1, 2])).toEqual([-1, 0, 1]);
});

test('levels take the order that is given', async () => {
  const encoder = await fitOn(ordinalEncoder({ levels: { x: ['never', 'former', 'current'] } }), ['never', 'current']);
  expect(codes(encoder, ['former', 'current'])).toEqual([0, 1]);
});

test('quartiles are coded as in the paper, a value on a cut goes down, and equal cuts merge', async () => {
  expect(codes(await fitOn(quantileBins(), [1, 2, 3, 4, 5]), [2, 2.1, 4, 99, null])).toEqual([
    -1,
    -1 / 3,
    1 / 3,
    1,
    NaN,
  ]);
  const mostlyZero = [...new Array(16).fill(0), 1, 2, 3, 4];
  expect(codes(await fitOn(quantileBins(), mostlyZero), [0, 1, 4])).toEqual([-1, 1, 1]);
  expect(
    codes(
      await fitOn(
        quantileBins(),
        mostlyZero.map((value) => 4 - value),
      ),
      [0, 3, 4],
    ),
  ).toEqual([-1, -1, 1]);
});
