// Recipes, states and results as JSON, for model files and for other threads and machines.
// What JSON cannot hold becomes an object tagged by the key "$".
import { DxError } from '../core/errors.js';
import type { FittedStep } from './applier.js';
import { isFitted } from './fitted.js';
import { isStep, type Role } from './step.js';

/** A value that JSON.stringify and JSON.parse bring back unchanged. */
export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

/** Gives recipes and fitted steps their code again. */
export interface Reviver {
  step(kind: string, role: Role, options: object): unknown;
  fitted(kind: string, options: object, state: unknown, columns: readonly string[] | undefined): FittedStep;
}

const ARRAY_TYPES = {
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  BigInt64Array,
  BigUint64Array,
};

/** Encodes JSON, every number, typed arrays, recipes and fitted steps. `what` names the value if it is refused. */
export function toPlain(value: unknown, what: string, ancestors: readonly unknown[] = []): Plain {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $: 'number', text: '-0' };
    return Number.isFinite(value) ? value : { $: 'number', text: String(value) };
  }
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (ArrayBuffer.isView(value) && Object.hasOwn(ARRAY_TYPES, type)) {
    return { $: type, base64: new Uint8Array(value.buffer, value.byteOffset, value.byteLength).toBase64() };
  }
  const prototype = Object.getPrototypeOf(value);
  const isRecord = type === 'Object' && (prototype === null || Object.getPrototypeOf(prototype) === null);
  if (ancestors.includes(value) || !(isRecord || Array.isArray(value))) {
    const found = ancestors.includes(value) ? 'a circular reference' : `a ${prototype.constructor.name}`;
    throw new DxError('BAD_STEP', `${what} may hold only JSON and typed arrays, but holds ${found}.`);
  }
  const path = [...ancestors, value];
  if (Array.isArray(value)) return Array.from(value, (item) => toPlain(item, what, path));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const fields = Object.fromEntries(entries.map(([key, item]) => [key, toPlain(item, what, path)]));
  if (isStep(value)) return { $: 'step', ...fields };
  if (isFitted(value)) return { $: 'fitted', ...fields };
  return Object.hasOwn(fields, '$') ? { $: 'record', entries: Object.entries(fields) } : fields;
}

/** The inverse of `toPlain`. Damaged input throws, not always with a `DxError`. */
export function fromPlain(plain: Plain, reviver: Reviver): unknown {
  if (typeof plain !== 'object' || plain === null) return plain;
  if (Array.isArray(plain)) return plain.map((item) => fromPlain(item, reviver));
  // fromEntries defines its keys, so that "__proto__" is a name like any other.
  const fields = Object.fromEntries(Object.entries(plain).map(([key, item]) => [key, fromPlain(item, reviver)]));
  if (!Object.hasOwn(plain, '$')) return fields;
  const tag = String(plain.$);
  if (tag === 'undefined') return undefined;
  if (tag === 'number') return Number(plain.text);
  if (tag === 'record') return Object.fromEntries(fields.entries as [string, unknown][]);
  if (tag === 'step') return reviver.step(String(plain.kind), plain.role as Role, fields.options as object);
  if (tag === 'fitted')
    return reviver.fitted(String(plain.kind), fields.options as object, fields.state, fields.columns as string[]);
  if (!Object.hasOwn(ARRAY_TYPES, tag)) throw new TypeError(`unknown tag ${JSON.stringify(tag)}`);
  return new ARRAY_TYPES[tag as 'Float64Array'](Uint8Array.fromBase64(plain.base64 as string).buffer);
}
