import { aFunction, checkOptions } from '../core/options.js';
import type { Progress } from './run.js';

/** Options of `progressBar`. */
export interface ProgressBarOptions {
  /** Shows each new line in place of the last, as `(line) => { element.textContent = line; }` does in a page. */
  write?: (line: string, finished: boolean) => void;
}

interface Notebook {
  broadcast(type: string, content: object): Promise<void>;
}

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
// A log cannot redraw a line, so it gets few.
const LOG_EVERY_MS = 2000;

function formatDuration(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function describe({ done, total }: Progress, seconds: number): string {
  const share = total > 0 ? done / total : 1;
  const filled = Math.floor(BAR_WIDTH * share);
  const time =
    share === 1
      ? `, took ${formatDuration(seconds)}`
      : done > 0
        ? `, ${formatDuration(seconds / share - seconds)} left`
        : '';
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(100 * share)}% of ${total} fits${time}`;
}

function currentNotebook(): Notebook | undefined {
  try {
    return (globalThis as { Deno?: { jupyter?: Notebook } }).Deno?.jupyter;
  } catch {
    // Outside a notebook, Deno may throw on the very mention.
    return undefined;
  }
}

function defaultDisplay(): Required<ProgressBarOptions> & { everyMs: number } {
  const notebook = currentNotebook();
  if (notebook) {
    const transient = { display_id: crypto.randomUUID() };
    let shown = false;
    const write = (line: string): void => {
      void notebook.broadcast(shown ? 'update_display_data' : 'display_data', {
        data: { 'text/plain': line },
        metadata: {},
        transient,
      });
      shown = true;
    };
    return { write, everyMs: REDRAW_MS };
  }
  const terminal = globalThis.process?.stderr;
  if (!terminal?.isTTY) return { write: (line) => console.error(line), everyMs: LOG_EVERY_MS };
  return {
    write: (line, finished) => void terminal.write(`\r${line}\x1b[K${finished ? '\n' : ''}`),
    everyMs: REDRAW_MS,
  };
}

/** A bar with the time left, for `onProgress`. It redraws itself in a terminal (on stderr) and in a Deno notebook. */
export function progressBar(options: ProgressBarOptions = {}): (progress: Progress) => void {
  const given = checkOptions('progressBar', options, { write: aFunction() }).write;
  let started = 0;
  let drawn = 0;
  let display: ReturnType<typeof defaultDisplay> | undefined;
  return (progress) => {
    const now = performance.now();
    if (progress.done === 0 || !display) {
      display = given ? { write: given, everyMs: REDRAW_MS } : defaultDisplay();
      started = now;
      drawn = -Infinity;
    }
    const finished = progress.done === progress.total;
    if (!finished && now - drawn < display.everyMs) return;
    drawn = now;
    display.write(describe(progress, (now - started) / 1000), finished);
  };
}
