import * as v from 'valibot';
import { concatenate } from '../../core/arrays.js';
import type { Table } from '../../data/table.js';
import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { dropPresent, sourcesOf } from '../../recipe/columns.js';
import { needsOf, predictFitted, wrapperApplier } from '../../recipe/fitted.js';
import { fittedStep, stateSchema } from '../../recipe/state-schema.js';
import { type LevelScores, levelScoresSchema, readLevelScores, warnOfUnscoredLevels } from './level-scores-apply.js';

/** One numeric column that stands for a categorical one. */
export interface ScoredColumn extends LevelScores {
  readonly column: string;
  readonly name: string;
}

/** What `targetEncoding` learnt. */
export interface TargetEncodingState {
  /** The scores. A column whose levels do not differ beyond chance has none, and is no input of the model. */
  readonly scored: readonly ScoredColumn[];
  readonly model: FittedStep;
}

/** The table with numeric columns in place of the `encoded` ones. */
export function withScores(
  table: Table,
  encoded: readonly string[],
  names: readonly string[],
  scores: readonly Float64Array[],
): Table {
  const values = concatenate(scores);
  const rest = dropPresent(table, encoded);
  return names.length > 0 ? rest.withBlock(names, { kind: 'numeric', values, height: table.rowCount }) : rest;
}

function levelsOf({ scored }: TargetEncodingState): [string, readonly string[]][] {
  return [...new Map(scored.map(({ column, levels }) => [column, levels]))];
}

/** Replaces levels by their scores, and predicts with the model. */
export const targetEncodingApplier: ModelApplier<'targetEncoding', TargetEncodingState> =
  /* @__PURE__ */ wrapperApplier({
    kind: 'targetEncoding',
    schema: () =>
      stateSchema({
        scored: v.array(levelScoresSchema({ column: v.string(), name: v.string() })),
        model: fittedStep(),
      }),
    needs: ({ scored, model }) =>
      sourcesOf(
        scored.map(({ column }) => column),
        scored.map(({ name }) => [name]),
        needsOf(model),
      ),
    levels: levelsOf,
    predict(state, table, context) {
      warnOfUnscoredLevels(levelsOf(state), table, context.warn);
      const present = state.scored.filter(({ column }) => table.has(column));
      const scores = present.map((each) =>
        readLevelScores(each, table, table.position(each.column), 0, new Float64Array(table.rowCount)),
      );
      const columns = [...new Set(present.map(({ column }) => column))];
      const names = present.map(({ name }) => name);
      return predictFitted(state.model, withScores(table, columns, names, scores), context);
    },
  });
