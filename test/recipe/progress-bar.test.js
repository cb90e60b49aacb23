import { progressBar } from 'dxlearn';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function play(bar) {
  const now = vi.spyOn(performance, 'now');
  for (const [time, done] of [
    [0, 0],
    [10, 1],
    [60_000, 2],
    [240_000, 8],
  ]) {
    now.mockReturnValue(time);
    bar({ done, total: 8 });
  }
}

test('it says how long is left, and skips redraws that come too fast', () => {
  const lines = [];
  play(progressBar({ write: (line) => lines.push(line.slice(25)) }));
  expect(lines).toEqual(['0% of 8 fits', '25% of 8 fits, 3 min left', '100% of 8 fits, took 4 min']);
});

test('in a notebook it redraws one display', () => {
  const broadcast = vi.fn();
  vi.stubGlobal('Deno', { jupyter: { broadcast } });
  play(progressBar());
  expect(broadcast.mock.calls.map(([type]) => type)).toEqual([
    'display_data',
    'update_display_data',
    'update_display_data',
  ]);
  expect(new Set(broadcast.mock.calls.map(([, { transient }]) => transient.display_id)).size).toBe(1);
});
