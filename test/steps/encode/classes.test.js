import { dataset, fit, ordinalEncoder, quantileBins, tableFromColumns } from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { warningCodes } from '../../support/refusal.js';
import { simulatePatients } from '../../support/simulate.js';

for (const step of [ordinalEncoder, quantileBins]) describeContract(step, { data: simulatePatients() });

// Five patients with each value, unless fewer are asked for.
function fitOn(step, values, times = 5) {
  const x = values.flatMap((value) => new Array(times).fill(value));
  return fit(step, dataset(tableFromColumns({ x }), { outcome: x.map((_, row) => row % 2) }));
}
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

test('a level of fewer than five patients is coded 0, and is not stored', async () => {
  const encoder = await fitOn(ordinalEncoder(), [...'aaaaabbbbbc'], 1);
  expect([encoder.step('ordinalEncoder').levels, codes(encoder, [...'abc'])]).toEqual([[['a', 'b']], [-1, 1, 0]]);
  expect(warningCodes(encoder)).toEqual(['POOLED_LEVELS']);
});

test('quartiles are coded as in the paper, a value on a cut goes down, and equal cuts merge', async () => {
  const quartiles = await fitOn(quantileBins(), [1, 2, 3, 4, 5, 6, 7, 8]);
  expect(codes(quartiles, [2.5, 2.6, 6, 99, null])).toEqual([-1, -1 / 3, 1 / 3, 1, NaN]);
  const mostlyZero = [...new Array(16).fill(0), 1, 2, 3, 4, 5];
  expect(codes(await fitOn(quantileBins(), mostlyZero, 1), [0, 1, 4])).toEqual([-1, 1, 1]);
  const mostlyFive = mostlyZero.map((value) => 5 - value);
  expect(codes(await fitOn(quantileBins(), mostlyFive, 1), [0, 4, 5])).toEqual([-1, -1, 1]);
});
