const WORK_BETWEEN_PAUSES_MS = 25;
let lastPause = 0;

/** Whether the event loop has waited long enough for a turn. Cheap enough to ask on every epoch. */
export function pauseIsDue(): boolean {
  return performance.now() - lastPause > WORK_BETWEEN_PAUSES_MS;
}

// A hidden tab runs timers once a second at best, but delivers messages at once.
function nextTurn(resume: (value?: unknown) => void): void {
  if (typeof setImmediate === 'function') return void setImmediate(resume);
  if (typeof MessageChannel !== 'function') return void setTimeout(resume);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(null);
}

/** Gives the event loop a turn if one is due, so that a page repaints, then throws the signal's reason if aborted. */
export async function pause(signal?: AbortSignal): Promise<void> {
  if (pauseIsDue()) {
    await new Promise(nextTurn);
    lastPause = performance.now();
  }
  signal?.throwIfAborted();
}
