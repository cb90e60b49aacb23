import { lupus, multipleSclerosis, obesity, periodontitis } from 'dxlearn/papers';
import { expect, test } from 'vitest';
import { expectRejection } from '../support/refusal.js';
import { simulateSoftmax } from '../support/several-classes.js';

test.each(Object.entries({ lupus, multipleSclerosis, obesity, periodontitis }))(
  '%s refuses three classes before anything is fitted',
  async (name, paper) => {
    const events = [];
    const attempt = paper.reproduce(simulateSoftmax(), { onProgress: (event) => events.push(event) });
    await expectRejection(attempt, 'BAD_OUTCOME', name, 'is for two classes');
    expect(events).toEqual([]);
  },
);
