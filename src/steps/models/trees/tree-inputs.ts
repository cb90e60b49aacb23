// The columns of a table as inputs of trees, each with the cuts between its bins.
import { countMissing } from '../../../core/arrays.js';
import { FEWEST_PATIENTS, safeCuts } from '../../../core/disclosure.js';
import type { Warn } from '../../../core/errors.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import type { Random } from '../../../core/random.js';
import { showList } from '../../../core/text.js';
import type { Dataset } from '../../../data/dataset.js';
import { commonLevels } from '../../../data/levels.js';
import { patientsOf, presentValues } from '../../../data/patients.js';
import { sortNumbers } from '../../../metrics/sort.js';
import { crossFitLevels, drawParts, MOST_INDICATED_LEVELS } from '../../encode/level-scores.js';
import { readLevelScores } from '../../encode/level-scores-apply.js';
import { type CodedInput, MOST_CUTS } from './ensemble-apply.js';

/** One input of the trees. */
export interface TreeInput {
  readonly column: string;
  readonly coding?: Omit<CodedInput, 'input'>;
  readonly cuts: Float64Array;
}

/** An input, and the means to read its value in the training rows. */
export interface TrainingInput extends TreeInput {
  read(out: Float64Array): Float64Array;
}

type Source = Omit<TrainingInput, 'cuts'>;

const FEWEST_BINS = 16;

// A few levels get an indicator each. Many would spread the evidence too thin, so they are ordered by their outcomes.
function levelSources(data: Dataset, position: number, partsOfRows: () => Uint8Array): Source[] {
  const { table } = data;
  const column = table.names[position];
  const levels = commonLevels(table, position, patientsOf(data)).map(([level]) => level);
  if (levels.length > MOST_INDICATED_LEVELS) {
    return crossFitLevels(data, position, partsOfRows()).map(({ training, scores }) => ({
      column,
      coding: { levels, scores, otherwise: 0 },
      read(out) {
        out.set(training);
        return out;
      },
    }));
  }
  return levels.slice(Number(levels.length === 2)).map((level) => {
    const coding = { levels, scores: Float64Array.from(levels, (each) => Number(each === level)), otherwise: NaN };
    return { column, coding, read: (out) => readLevelScores(coding, table, position, NaN, out) };
  });
}

/** The inputs that a tree could split. Free text is left out, with a warning. */
export async function treeInputs(
  data: Dataset,
  random: Random,
  { warn, signal }: { warn: Warn; signal: AbortSignal | undefined },
): Promise<TrainingInput[]> {
  const { table, rowCount } = data;
  // Finer bins than this would mostly follow noise, and every one costs time at every node.
  const bins = Math.min(MOST_CUTS + 1, Math.max(FEWEST_BINS, Math.ceil(Math.sqrt(rowCount))));
  const buffer = new Float64Array(rowCount);
  const visits = patientsOf(data);
  const inputs: TrainingInput[] = [];
  const identifiers: string[] = [];
  let parts: Uint8Array | undefined;
  const partsOfRows = (): Uint8Array => {
    parts ??= drawParts(data, random);
    return parts;
  };
  for (const [position, column] of table.names.entries()) {
    const { kind } = table.blockAt(position);
    if (kind === 'text') {
      identifiers.push(column);
      continue;
    }
    const read: Source['read'] = (out) => table.readNumbers(position, out);
    for (const source of kind === 'numeric' ? [{ column, read }] : levelSources(data, position, partsOfRows)) {
      const gaps = countMissing(source.read(buffer));
      const present = sortNumbers(presentValues(buffer, visits));
      const cuts = safeCuts(present, bins);
      const partsMissing = Math.min(present.length, gaps) >= FEWEST_PATIENTS;
      if (cuts.length > 0 || partsMissing) inputs.push({ ...source, cuts });
    }
    if (pauseIsDue()) await pause(signal);
  }
  if (identifiers.length > 0) {
    const remedy = 'Add identifiers to "exclude", or give real categories the type "categorical" when reading.';
    const message = `Left out ${showList(identifiers)}: nearly every row differs, as in an identifier. ${remedy}`;
    warn('IDENTIFIER', message, { column: identifiers[0], option: 'exclude' });
  }
  return inputs;
}
