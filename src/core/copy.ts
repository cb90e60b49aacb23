/**
 * A deep copy of lists, typed arrays and plain objects, so that neither holder can change what the other has.
 * Hidden properties, such as a fitted step's code, and instances of classes are shared.
 */
export function deepCopy<Value>(value: Value, copies: Map<unknown, unknown> = new Map()): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (!copies.has(value)) copies.set(value, copyObject(value, copies));
  return copies.get(value) as Value;
}

function copyObject(value: object, copies: Map<unknown, unknown>): object {
  if (ArrayBuffer.isView(value)) return (value as Float64Array).slice();
  if (Array.isArray(value)) return value.map((item) => deepCopy(item, copies));
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, deepCopy(item, copies)]));
  for (const key of Reflect.ownKeys(value))
    if (!Object.hasOwn(copy, key)) Object.defineProperty(copy, key, { value: Reflect.get(value, key) });
  return copy;
}
