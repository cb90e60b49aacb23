import { DxError } from './errors.js';

/** A class, as the user's data spells it. */
export type Label = string | number | boolean;

/** The two classes of a binary outcome. */
export interface Labels {
  readonly negative: Label;
  readonly positive: Label;
}

/** The classes of an outcome. */
export interface Classes {
  /** Their labels. Of two classes, the negative one comes first. */
  readonly classes: readonly Label[];
  /** Whether the classes are grades, from lowest to highest. */
  readonly ordered: boolean;
}

/** What a model learns to predict: the classes, their order, and each row's class. A data set is one. */
export interface Target extends Classes {
  /** Each row's class, as an index into `classes`. With two classes, 1 is positive and 0 negative. */
  readonly outcome: Float64Array;
}

/** A target whose rows may count for more or less than 1. */
export interface WeightedTarget extends Target {
  /** How much each row counts when a model is trained. All count 1 if absent. */
  readonly weights?: Float64Array;
}

/** Two classes, three or more, or three or more in order. */
export type TargetKind = 'binary' | 'multiclass' | 'ordinal';

/** Every kind of target. */
export const ALL_TARGETS: readonly TargetKind[] = ['binary', 'multiclass', 'ordinal'];

const IN_WORDS: Readonly<Record<TargetKind, string>> = {
  binary: 'two classes',
  multiclass: 'three or more classes',
  ordinal: 'three or more ordered classes',
};

/** Which kind of target some classes make. */
export function targetKind({ classes, ordered }: Classes): TargetKind {
  return classes.length === 2 ? 'binary' : ordered ? 'ordinal' : 'multiclass';
}

/** Refuses a target that is of none of the kinds that `owner` can take. */
export function checkTarget(owner: string, target: Classes, kinds: readonly TargetKind[]): void {
  if (kinds.includes(targetKind(target))) return;
  const wanted = kinds.map((kind) => IN_WORDS[kind]).join(', or ');
  throw new DxError('BAD_OUTCOME', `${owner} is for ${wanted}, but the outcome has ${IN_WORDS[targetKind(target)]}.`);
}

/** The first class as the negative one, and the last as the positive one. */
export function labelsOf({ classes }: Classes): Labels {
  return Object.freeze({ negative: classes[0], positive: classes[classes.length - 1] });
}

/** 1 for the rows of one class, and 0 for the rest. */
export function classIndicator(outcome: Float64Array, index: number): Float64Array {
  return outcome.map((label) => Number(label === index));
}
