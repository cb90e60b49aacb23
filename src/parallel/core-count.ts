/** How many threads can run at once here. Node and Deno allow for a container's CPU limit themselves. */
export function coreCount(): number {
  return globalThis.navigator?.hardwareConcurrency ?? 1;
}
