const WORK_BETWEEN_PAUSES_MS = 25;
let lastPause = 0;

/** Whether the event loop has waited long enough for a turn. Cheap enough to ask on every epoch. */
export function pauseIsDue(): boolean {
  return performance.now() - lastPause > WORK_BETWEEN_PAUSES_MS;
}

/** Gives the event loop a turn if one is due, so that a page repaints, then throws the signal's reason if aborted. */
export async function pause(signal?: AbortSignal): Promise<void> {
  if (pauseIsDue()) {
    await new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
    lastPause = performance.now();
  }
  signal?.throwIfAborted();
}
