// Simulated patients in whom every value and text is unique, and a search of outputs for any of them.
import { createRandom } from '../../src/core/random.js';
import { randomNormal } from './simulate.js';

/** Records with numeric columns x0 to x3, `visits` rows for each patient, and the secrets that were planted in them. */
export function plantPatients({ count = 90, visits = 1, seed = 1 } = {}) {
  const random = createRandom(`planted ${seed}`);
  const letters = (length, alphabet) =>
    Array.from({ length }, () => alphabet[Math.floor(alphabet.length * random())]).join('');
  const word = () => `Z${letters(9, 'bcdfghjklmnpqrstvw')}`;
  const patients = [];
  for (let i = 0; i < count; i++) {
    const [a, b, c, d] = Array.from({ length: 4 }, () => randomNormal(random));
    const twin = i % 3 > 0 ? patients[i - 1] : undefined;
    patients.push({
      x0: 50 + 10 * a,
      x1: Math.exp(b),
      x2: i === 7 ? 999 + random() : c,
      x3: 1e5 * (6 + d),
      // One patient has a value, and one differs from a constant.
      sparse: i === 11 ? 3 + random() : null,
      spike: i === 13 ? 7 + random() : 0,
      // Three patients to a label: enough repeats to pass for a category.
      kin: twin?.kin ?? word(),
      day: twin?.day ?? `19${30 + (i % 60)}-0${1 + (i % 9)}-${10 + Math.floor(18 * random())}`,
      drug: i % 9 === 0 ? word() : ['aspirin', 'statin'][i % 2],
      snp: i === 5 ? word() : ['AA', 'AG', 'GG'][Math.floor(3 * random())],
      remark: `${word()} ${word()}`,
      chain: letters(24, 'ARNDCQEGHILKMFPSTWYV'),
      who: word(),
      outcome: Number(random() < 1 / (1 + Math.exp(-2 * a + b))),
    });
  }
  const cells = patients.flatMap(Object.values);
  const isShared = (cell) => ['aspirin', 'statin', 'AA', 'AG', 'GG'].includes(cell);
  return {
    records: patients.flatMap((patient) => new Array(visits).fill(patient)),
    numbers: cells.filter((cell) => typeof cell === 'number' && !Number.isInteger(cell)),
    texts: [...new Set(cells.filter((cell) => typeof cell === 'string' && !isShared(cell)))],
  };
}

function numbersIn(text) {
  const written = Array.from(text.matchAll(/\d+\.\d{6,}(e[+-]?\d+)?/g), ([digits]) => Number(digits));
  const packed = Array.from(text.matchAll(/"\$":"(Float\d\dArray)","base64":"([^"]*)"/g), ([, type, base64]) =>
    Array.from(new globalThis[type](Uint8Array.from(Buffer.from(base64, 'base64')).buffer)),
  );
  // A scaling holds a range as its middle and its half width.
  const ends = Array.from(
    text.matchAll(/"center":[^}]*"base64":"([^"]*)"},"factor":[^}]*"base64":"([^"]*)"/g),
    (match) => {
      const [center, factor] = match
        .slice(1)
        .map((base64) => new Float64Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer));
      return Array.from(center).flatMap((middle, j) => [middle - 1 / factor[j], middle + 1 / factor[j]]);
    },
  );
  return [written, ...packed, ...ends].flat();
}

/** The secrets that a text holds, in any case, as digits, or inside its typed arrays. */
export function secretsIn(text, { numbers, texts }) {
  const found = numbersIn(text).map(Math.abs);
  const nine = new Set(found.map((number) => number.toPrecision(9)));
  const singles = new Set(found);
  const lower = text.toLowerCase();
  return [
    ...numbers.filter(
      (number) => nine.has(Math.abs(number).toPrecision(9)) || singles.has(Math.fround(Math.abs(number))),
    ),
    ...texts.filter((secret) => lower.includes(secret.toLowerCase())),
  ];
}
