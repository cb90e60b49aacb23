// The record from which a report prints the code that repeats a study.
import { isList } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import type { RunStudyOptions } from './study-options.js';

/** The options that a function was given. */
export interface Call {
  readonly options: Readonly<Record<string, unknown>>;
  /** The names of further options, whose values are not kept because they hold something of each patient. */
  readonly withheld: readonly string[];
}

/** The calls that made a study. */
export interface StudyCalls {
  /** Absent if `dataset` did not make the data set. */
  readonly dataset?: Call;
  readonly runStudy: Call;
}

function callOf(options: object, holdsPatients: (name: string, value: unknown) => boolean): Call {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  const withheld = entries.filter(([name, value]) => holdsPatients(name, value)).map(([name]) => name);
  return { options: Object.fromEntries(entries.filter(([name]) => !withheld.includes(name))), withheld };
}

/** Records the options that decide a study's figures. */
export function recordCalls({ origin }: Dataset, given: RunStudyOptions): StudyCalls {
  const { signal: _signal, onProgress: _onProgress, executor: _executor, ...options } = given;
  return {
    dataset: origin && callOf(origin().options, (name, value) => ['outcome', 'group'].includes(name) && isList(value)),
    runStudy: callOf(options, (name, value) => name === 'external' || (name === 'folds' && isList(value))),
  };
}
