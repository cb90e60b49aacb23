import { DxError } from '../../../core/errors.js';
import {
  aShare,
  checkOptions,
  either,
  nonNegativeNumber,
  numberThat,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../../../core/options.js';
import { TRAINERS, type TrainerName } from '../../../optimize/minimize.js';
import { aDecay, type Decay } from '../decay-search.js';
import type { Init } from './network-start.js';

/** Options of `mlp`. */
export interface MlpOptions {
  /** The count of hidden units. Default 8. */
  hidden?: number;
  /** The hidden units' function. Default `tanh`. */
  activation?: 'tanh' | 'logsig';
  /** Default `crossEntropy`, except that the trainer `lm` needs `squared`. */
  loss?: 'crossEntropy' | 'squared';
  /** The objective is the summed loss + decay / 2 x the squared weights. By default (`auto`) inner folds choose it. */
  decay?: Decay;
  /** How many networks to train from different starts. Their predictions are averaged. Default 1. */
  starts?: number;
  /** The most epochs. Default 1000. */
  epochs?: number;
  /** Stop when the gradient of the objective per row is shorter than this. 0 runs every epoch. Default by trainer. */
  tolerance?: number;
  /** Default `lbfgs`. The others follow MATLAB's trainers of the same names. */
  trainer?: TrainerName;
  /** For `gd` and `gdx`. Default 0.01. */
  learningRate?: number;
  /** For `gdx`. Default 0.9. */
  momentum?: number;
  /** `scaled` (the default) suits the inputs' size; a number draws every weight uniformly within ± it. */
  init?: Init;
  /** Hold back this share of the rows, and stop early when their loss no longer falls. */
  validationShare?: number;
  /** How many epochs of a worse validation loss end the training. Default 6. */
  patience?: number;
  /** Standardise the inputs. Default true. `range` maps them to -1 to 1 instead. */
  scale?: boolean | 'range';
}

/** Checks each option, and that they fit together. */
export function checkMlpOptions(given: MlpOptions): MlpOptions {
  const options = checkOptions('mlp', given, {
    hidden: wholeNumber(1),
    activation: oneOf('tanh', 'logsig'),
    loss: oneOf('crossEntropy', 'squared'),
    decay: aDecay(),
    starts: wholeNumber(1),
    epochs: wholeNumber(1),
    tolerance: nonNegativeNumber(),
    trainer: oneOf(...Object.keys(TRAINERS)),
    learningRate: positiveNumber(),
    momentum: numberThat('a number from 0 to below 1', (value) => value >= 0 && value < 1),
    init: either(oneOf('scaled', 'nguyenWidrow'), positiveNumber()),
    validationShare: aShare(),
    patience: wholeNumber(1),
    scale: oneOf(true, false, 'range'),
  });
  const { trainer, loss, learningRate, momentum, patience, validationShare } = options;
  const refuse = (option: string, clash: string): never => {
    throw new DxError('BAD_OPTION', `mlp: ${clash}.`, { option });
  };
  if (trainer === 'lm' && loss === 'crossEntropy') refuse('loss', 'the trainer "lm" needs the loss "squared"');
  if (trainer === undefined && (learningRate ?? momentum) !== undefined)
    refuse('trainer', 'a learning rate or momentum needs the trainer "gd" or "gdx"');
  if (patience !== undefined && validationShare === undefined)
    refuse('patience', '"patience" needs a "validationShare"');
  return options;
}
