import { DxError } from '../core/errors.js';
import { useHeap } from './lanes.js';

/** One kernel file in both its forms. Without `wasm`, the plain back end serves. */
export interface KernelFile<Kernels extends object> {
  readonly plain: Kernels;
  readonly wasm?: string;
}

/** Kernels with a memory of their own, so that two jobs never disturb each other. */
export interface Workspace<Kernels, Name extends string> {
  readonly kernels: Kernels;
  /** Zeroed arrays in that memory. A kernel takes an array's `byteOffset` as its address. */
  readonly arrays: Readonly<Record<Name, Float64Array>>;
  /** Gives the memory back. Call it once, in a `finally`, and use the arrays no more. */
  readonly close: () => void;
}

interface Engine {
  readonly kernels: object;
  readonly buffer: ArrayBuffer;
}

interface Pool {
  readonly module: WebAssembly.Module | undefined;
  readonly idle: Engine[];
}

const PAGE_BYTES = 65536;
// AssemblyScript keeps the tables of its Math functions at the bottom of memory.
const RESERVED_BYTES = 16384;
// Addresses are signed 32-bit numbers.
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;
// WebAssembly memory never shrinks, so a large one is left to the garbage collector instead of being kept.
const MOST_IDLE_BYTES = 2 ** 25;
const MOST_IDLE_ENGINES = 4;

const pools = /* @__PURE__ */ new WeakMap<object, Pool>();
let openCount = 0;
let plainCount = 0;

/** How many workspaces have had to run as plain JavaScript. Work that raises it took the slow path. */
export function plainWorkspaceCount(): number {
  return plainCount;
}

/** How many workspaces are open. It is 0 whenever no work is running. */
export function openWorkspaceCount(): number {
  return openCount;
}

/** A count of numbers rounded up to a multiple of four, as the kernels' columns must be. */
export function padded(count: number): number {
  return Math.ceil(count / 4) * 4;
}

/** The same, and longer if need be: columns a multiple of 256 bytes apart would crowd into a few cache sets. */
export function staggered(count: number): number {
  return padded(count) % 32 === 0 ? padded(count) + 4 : padded(count);
}

function fromHex(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Number.parseInt(text.slice(2 * i, 2 * i + 2), 16);
  return bytes;
}

function compile(wasm: string | undefined): WebAssembly.Module | undefined {
  try {
    return wasm === undefined ? undefined : new WebAssembly.Module(fromHex(wasm));
  } catch {
    // A content security policy or an edge runtime forbids WebAssembly.
    return undefined;
  }
}

function startEngine(plain: object, module: WebAssembly.Module | undefined, bytes: number): Engine {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  if (module) {
    const memory = new WebAssembly.Memory({ initial: pages });
    return { kernels: new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer };
  }
  const heap = new Float64Array((pages * PAGE_BYTES) / 8);
  const onHeap =
    (kernel: (...numbers: number[]) => unknown) =>
    (...numbers: number[]): unknown => {
      useHeap(heap);
      return kernel(...numbers);
    };
  const kernels = Object.fromEntries(Object.entries(plain).map(([name, kernel]) => [name, onHeap(kernel)]));
  return { kernels, buffer: heap.buffer };
}

/** Opens a workspace with arrays of the given lengths. Zeros follow each array up to its `padded` length. */
export function openWorkspace<Kernels extends object, Name extends string>(
  file: KernelFile<Kernels>,
  lengths: Readonly<Record<Name, number>>,
): Workspace<Kernels, Name> {
  let bytes = RESERVED_BYTES;
  for (const name in lengths) bytes += 8 * padded(lengths[name]);
  if (!(bytes <= MOST_BYTES)) {
    const size = (bytes / 2 ** 30).toFixed(1);
    throw new DxError(
      'TOO_LARGE',
      `This needs ${size} GiB of working memory; the limit is 2. Use fewer columns or rows.`,
    );
  }

  const { module, idle } = pools.get(file) ?? { module: compile(file.wasm), idle: [] };
  if (!pools.has(file)) pools.set(file, { module, idle });
  const roomy = idle.findIndex(({ buffer }) => buffer.byteLength >= bytes);
  const engine = roomy < 0 ? startEngine(file.plain, module, bytes) : idle.splice(roomy, 1)[0];
  if (roomy >= 0) new Uint8Array(engine.buffer).fill(0, RESERVED_BYTES, bytes);

  const arrays = {} as Record<Name, Float64Array>;
  let offset = RESERVED_BYTES;
  for (const name in lengths) {
    arrays[name] = new Float64Array(engine.buffer, offset, lengths[name]);
    offset += 8 * padded(lengths[name]);
  }
  openCount++;
  if (!module) plainCount++;
  const close = (): void => {
    openCount--;
    if (engine.buffer.byteLength > MOST_IDLE_BYTES) return;
    idle.push(engine);
    idle.sort((a, b) => a.buffer.byteLength - b.buffer.byteLength);
    if (idle.length > MOST_IDLE_ENGINES) idle.shift();
  };
  return { kernels: engine.kernels as Kernels, arrays, close };
}

/** Each array's address. A hot loop should keep them, as reading `byteOffset` is slow. */
export function addressesOf<Name extends string>(arrays: Readonly<Record<Name, Float64Array>>): Record<Name, number> {
  const addresses = {} as Record<Name, number>;
  for (const name in arrays) addresses[name] = arrays[name].byteOffset;
  return addresses;
}

/** Runs synchronous work in a workspace, and closes it. The result must not be a view of the arrays. */
export function withWorkspace<Kernels extends object, Name extends string, Result>(
  file: KernelFile<Kernels>,
  lengths: Readonly<Record<Name, number>>,
  work: (kernels: Kernels, arrays: Readonly<Record<Name, Float64Array>>) => Result,
): Result {
  const { kernels, arrays, close } = openWorkspace(file, lengths);
  try {
    return work(kernels, arrays);
  } finally {
    close();
  }
}
