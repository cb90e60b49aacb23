import {
  dataset,
  fit,
  grnn,
  hydrophilicityEncoder,
  hydrophilicityProfile,
  impute,
  pipeline,
  tableFromColumns,
} from 'dxlearn';
import { expect, test } from 'vitest';
import { sequenceColumns } from '../../../src/data/residues.js';
import { describeContract } from '../../support/contract.js';
import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { simulateClones } from '../../support/simulate.js';

const LETTERS = 'ARNDCQEGHILKMFPSTWYV';
const EXACT = { abs: 1e-14 };
const ownScale = Object.fromEntries(Array.from(LETTERS, (letter, i) => [letter, i]));
const chains = (chain) => dataset(tableFromColumns({ chain }), { outcome: chain.map((_, row) => row % 2) });
const fitEncoder = (chain, options) => fit(hydrophilicityEncoder({ columns: ['chain'], ...options }), chains(chain));
const encode = async (chain, options) =>
  (await fitEncoder(chain, options)).transform(chains(chain).table).toRows().map(Object.values);

describeContract(hydrophilicityEncoder, { data: simulateClones({ families: 6 }) });
describeContract(hydrophilicityEncoder, {
  data: simulateClones({ families: 6 }),
  options: { scale: ownScale, lengths: 'resample' },
});

test.each(reference('sequences').cases)(
  'the scale $id matches the reference',
  async ({ input, expected, tolerance }) => {
    const { scale, sequences, length } = input;
    for (const given of [scale, expected.values]) {
      expectClose(
        sequences.map((sequence) => hydrophilicityProfile(sequence, { scale: given, length })),
        expected.encoded,
        tolerance,
      );
    }
    expectClose(await encode(sequences, { scale, lengths: 'padEnd' }), expected.encoded, tolerance);
  },
);

test('case, white space and a last stop change nothing', async () => {
  expect(hydrophilicityProfile('dh ig\nm*')).toEqual(hydrophilicityProfile('DHIGM'));
  const [plain, untidy] = await encode(['DHIGM', 'dhigm*']);
  expect(untidy).toEqual(plain);
});

test("gaps, unknown residues and inner stops keep their place and take the scale's mean", async () => {
  const expected = [0, ...new Array(8).fill(0.5), 1];
  expectClose(hydrophilicityProfile('A-.X?*BZUV', { scale: ownScale }), expected, EXACT);
  expectClose((await encode(['A-.X?*BZUV', 'AV'], { scale: ownScale }))[0], expected, EXACT);
});

test('each rule for lengths puts the residues where it says', async () => {
  // On the Hopp-Woods scale D is 1, W is 0 and L is 0.25.
  const short = async (lengths) => (await encode(['DLD', 'AAAAA'], { lengths }))[0];
  expectClose(await short('padEnd'), [1, 0.25, 1, 0, 0], EXACT);
  expectClose(await short('padMiddle'), [1, 0.25, 0, 0, 1], EXACT);
  expectClose(await short('resample'), [1, 0.625, 0.25, 0.625, 1], EXACT);
  expectClose(hydrophilicityProfile('DLWWL', { length: 2, lengths: 'padMiddle' }), [1, 0.25], EXACT);
  expect(await encode(['DL-D', 'DLW*'], { lengths: 'aligned' })).toHaveLength(2);
  await expectRejection(
    fitEncoder(['DL-D', 'DLW'], { lengths: 'aligned' }),
    'BAD_SEQUENCE',
    'row index 1',
    '3 positions',
  );
});

test('a sequence longer than any in training is cut, with a warning', async () => {
  const table = (await fitEncoder(['DLD', 'DW'], { lengths: 'padEnd' })).transform([{ chain: 'DLAAAD' }]);
  expect([table.names, warningCodes(table)]).toEqual([['chain[1]', 'chain[2]', 'chain[3]'], ['SEQUENCE_CUT']]);
});

test('DNA given as protein is warned of, in training and in prediction', async () => {
  const dna = ['ACGTTGCA'.repeat(5), 'ggcattac'.repeat(5)];
  expect(warningCodes(await fit(hydrophilicityEncoder(), chains(dna)))).toEqual(['NOT_PROTEIN']);
  expect(warningCodes(hydrophilicityProfile(dna[1]))).toEqual(['NOT_PROTEIN']);
  const encoder = await fitEncoder([LETTERS.repeat(2), 'GATTACA']);
  expect(encoder.warnings).toEqual([]);
  expect(warningCodes(encoder.transform([{ chain: LETTERS }, { chain: dna[0] }]))).toEqual(['NOT_PROTEIN']);
});

test('a missing chain can be imputed, and the positions of a chain share one scale', async () => {
  const { table, outcome } = simulateClones({ families: 8 });
  const data = dataset(table.withColumn('light', table.strings('light').with(3, null)), { outcome });
  await expectRejection(fit(pipeline(hydrophilicityEncoder(), grnn()), data), 'MISSING_VALUE', 'light', 'impute');
  const model = await fit(pipeline(hydrophilicityEncoder(), impute(), grnn()), data);
  expect([model.inputs, new Set(model.step('grnn').factor).size]).toEqual([['heavy', 'light'], 2]);
});

test('bad signs, empty sequences and partial scales are refused', async () => {
  await expectRejection(fitEncoder(['DLD', 'DL3D']), 'BAD_SEQUENCE', '"chain" at row index 1', 'position 3');
  await expect(fitEncoder(['DLD', 'DL3D'])).rejects.toMatchObject({ column: 'chain', row: 1 });
  expectRefusal(() => hydrophilicityProfile('*'), 'BAD_SEQUENCE', 'empty');
  expectRefusal(() => hydrophilicityEncoder({ scale: { A: 1, R: 2 } }), 'BAD_OPTION', LETTERS);
});

test('sequences are told from labels, names and identifiers, also where chains repeat', () => {
  const { table } = simulateClones({ families: 8 });
  const heavy = table.strings('heavy');
  const cycle = (...values) => heavy.map((_, row) => values[row % values.length]);
  const mixed = tableFromColumns({
    heavy,
    repeated: cycle(heavy[0], heavy[9]),
    peptide: heavy.map((chain, row) => chain.slice(row % 5, 12 + (row % 5)).toLowerCase()),
    id: heavy.map((_, row) => `antibody_clone_number_${row}`),
    stage: cycle('METASTATIC', 'PRIMARY'),
    histology: cycle('poorly-differentiated-adenocarcinoma', 'well-differentiated-squamous-carcinoma'),
    genotype: cycle('AA', 'AG', 'GG'),
  });
  expect([mixed.kind('repeated'), sequenceColumns(mixed)]).toEqual(['categorical', ['heavy', 'repeated', 'peptide']]);
});

test('aligned chains that differ only in their gaps are not merged as spellings, however often they repeat', () => {
  const pair = [`${LETTERS}-${LETTERS}`, `A-${LETTERS.slice(1)}${LETTERS}`];
  const chain = Array.from({ length: 40 }, (_, row) => pair[row % 2]);
  expect(chains(chain).table.strings('chain')).toEqual(chain);
});
