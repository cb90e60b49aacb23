import { execFileSync } from 'node:child_process';
import { DxError, dataset, defineStep, fit, impute, loadModel, mlp, oneHot, pipeline, saveModel } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checksumOf } from '../../src/predict/format.js';
import { expectRefusal } from '../support/refusal.js';
import { simulatePatients } from '../support/simulate.js';

const data = simulatePatients();
const model = await fit(pipeline(impute(), oneHot(), mlp({ hidden: 2, decay: 1, epochs: 5 })), data);
const text = saveModel(model);
const expected = model.predict(data);

function forge(change) {
  const file = JSON.parse(text);
  change(file.model, file);
  return JSON.stringify({ ...file, checksum: checksumOf(JSON.parse(JSON.stringify(file.model))) });
}

test.each([[[]], [['--jitless']]])('a new process gives the same bits and labels, with the flags %j', (flags) => {
  const program = `
    import { loadModel } from 'dxlearn/predict';
    const [text, rows] = JSON.parse((await process.stdin.toArray()).join(''));
    const { probability, label } = loadModel(text).predict(rows);
    console.log(JSON.stringify([[...probability], label]));`;
  const input = JSON.stringify([text, data.table.toRows()]);
  const output = execFileSync(process.execPath, [...flags, '--input-type=module', '-e', program], { input });
  expect(JSON.parse(output)).toEqual([[...expected.probability], expected.label]);
});

test('spacing, key order and a byte-order mark change nothing', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  expect(loadModel(`\uFEFF${JSON.stringify(JSON.parse(text), reversed, 2)}\r\n`).predict(data)).toEqual(expected);
});

test('a file that is cut short, foreign, newer or of the wrong shape is refused', () => {
  expectRefusal(() => loadModel(text.slice(0, -20)), 'BAD_MODEL_FILE', 'cut short');
  expectRefusal(() => loadModel('{"weights": []}'), 'BAD_MODEL_FILE', 'not a dxlearn model');
  expectRefusal(() => loadModel({ format: 'dxlearn-study' }), 'BAD_MODEL_FILE', 'but a study file');
  expectRefusal(() => loadModel(Buffer.from(text)), 'BAD_OPTION', 'string');
  expectRefusal(
    () => loadModel(forge((_, file) => Object.assign(file, { version: 3 }))),
    'NEWER_MODEL_FILE',
    'Upgrade',
  );
  expectRefusal(
    () => loadModel(forge(({ fitted }) => fitted.state.steps[2].state.hidden++)),
    'BAD_MODEL_FILE',
    'mlp',
    'sizes',
  );
  expectRefusal(() => loadModel(forge(({ fitted }) => fitted.state.steps.pop())), 'BAD_MODEL_FILE', 'predict');
});

test('damage to the text gives the right predictions or a DxError', async () => {
  await fc.assert(
    fc.property(fc.nat(text.length - 1), fc.nat(3), fc.string({ maxLength: 2 }), (at, cut, inserted) => {
      let loaded;
      try {
        loaded = loadModel(text.slice(0, at) + inserted + text.slice(at + cut));
      } catch (error) {
        return error instanceof DxError;
      }
      expect(loaded.predict(data)).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});

test('__proto__ and $ are ordinary names, and every number survives', async () => {
  const state = {
    ...JSON.parse('{"__proto__": {"polluted": 1}, "$": "fitted"}'),
    odd: [NaN, -0, -Infinity],
    bytes: new Uint8Array([1]),
  };
  const keep = defineStep({
    kind: 'acme/keep',
    usesOutcome: false,
    fit: () => ({ state }),
    apply: (_, table) => table,
  });
  const rows = [0, 1, 2, 3].map((x) => JSON.parse(`{"__proto__": ${x}}`));
  const fitted = await fit(pipeline(keep(), mlp({ decay: 1 })), dataset(rows, { outcome: [0, 0, 1, 1] }));
  const loaded = loadModel(saveModel(fitted), { steps: [keep] });
  expect(Object.entries(loaded.step('acme/keep').state)).toEqual(Object.entries(state));
  expect(loaded.predict(rows)).toEqual(fitted.predict(rows));
  expect({}.polluted).toBeUndefined();
});

test('parsed JSON opens as its text does, and the model shares nothing with it', () => {
  const parsed = JSON.parse(text);
  const loaded = loadModel(parsed);
  parsed.model.inputs.names.reverse();
  expect(loaded.predict(data)).toEqual(expected);
  expectRefusal(() => loadModel(parsed), 'BAD_MODEL_FILE', 'changed');
});

test('30 MB of junk of any shape is refused within a 256 MB heap', () => {
  const program = `
    import { loadModel } from 'dxlearn/predict';
    const SIZE = 3e7;
    const many = (item) => '[' + item.repeat(SIZE / item.length) + '0]';
    const names = (write) => Array.from({ length: 30 }, (_, i) => Array.from({ length: 7e4 }, (_, j) => write(1e9 + 1e6 * i + j)).join()).join();
    const junk = [
      () => many('0,'),
      () => many('[],'),
      () => many('{},'),
      () => '['.repeat(SIZE / 2) + ']'.repeat(SIZE / 2),
      () => '{' + names((n) => '"' + n + '":0') + '}',
      () => '[' + names((n) => '"k' + n + '"') + ']',
      () => '"' + 'x'.repeat(SIZE) + '"',
    ];
    for (const make of junk) {
      try {
        loadModel('{"format":"dxlearn-model","version":2,"checksum":"0","model":' + make() + '}');
      } catch (error) {
        console.log(error.code);
      }
    }`;
  const output = execFileSync(process.execPath, ['--max-old-space-size=256', '--input-type=module', '-e', program]);
  expect(String(output).trim().split('\n')).toEqual([
    ...new Array(5).fill('TOO_LARGE'),
    'BAD_MODEL_FILE',
    'BAD_MODEL_FILE',
  ]);
});
