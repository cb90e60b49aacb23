// Each column is regressed on an intercept, the covariates and the outcome. Those are made orthonormal once, in that
// order, so a column's fit is its inner products with them, and the last products are the outcome's own effect.
import { addScaled, dot, indicesWhere } from '../../../core/arrays.js';
import { DxError, type Warn } from '../../../core/errors.js';
import { plural, show, showList } from '../../../core/text.js';
import type { Dataset } from '../../../data/dataset.js';
import { countLevels } from '../../../data/levels.js';
import type { Table } from '../../../data/table.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { type Algebra, DEPENDENT_BELOW } from '../../../kernels/matrix.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import { refuseAbsentClass } from '../../../recipe/folds.js';
import { visitMoments } from './column-moments.js';

/** What the regressions of all columns share. */
export interface LinearModel {
  /** The rows that have every covariate. */
  readonly table: Table;
  readonly basis: readonly Float64Array[];
  /** Where in the basis the classes' indicators start. */
  readonly firstOfOutcome: number;
  /** Of two classes, the length of the part of the outcome that the covariates do not explain. Otherwise NaN. */
  readonly outcomeLength: number;
}

/** The outcome's part in each column's regression. All are NaN where there is nothing to test. */
export interface Effects {
  /** The positive class's mean less the negative one's, with the covariates held equal. This and the next two need two classes. */
  readonly slope: Float64Array;
  readonly standardError: Float64Array;
  readonly t: Float64Array;
  /** The F statistic for a difference among the classes. Of two classes, it is t². */
  readonly f: Float64Array;
  /** Its numerator's degrees of freedom: one fewer than the classes. */
  readonly classDf: Float64Array;
  /** The residual degrees of freedom, which are fewer for a column with gaps. */
  readonly df: Float64Array;
}

// Each level's column is compared with every other's. This allows 200 levels on 100,000 rows.
const MOST_COVARIATE_WORK = 4e9;

function covariateColumns(owner: string, table: Table, position: number): Float64Array[] {
  const name = table.names[position];
  const { kind } = table.blockAt(position);
  const only = table.pick([position]);
  if (kind === 'numeric') return [only.numbers(name)];
  if (kind !== 'categorical') {
    const remedy = 'Leave it out, or give it the type "categorical" when reading.';
    throw new DxError('NOT_NUMERIC', `${owner}: the covariate ${show(name)} is free text. ${remedy}`, {
      column: name,
      option: 'covariates',
    });
  }
  const texts = only.strings(name);
  const levels = countLevels(texts);
  if (levels.length ** 2 * table.rowCount > MOST_COVARIATE_WORK) {
    const size = `${levels.length} levels, too many to adjust for in ${table.rowCount} rows`;
    const message = `${owner}: the covariate ${show(name)} has ${size}. Merge its levels, or leave it out.`;
    throw new DxError('TOO_LARGE', message, { column: name, option: 'covariates' });
  }
  return levels.map(([level]) => Float64Array.from(texts, (text) => Number(text === level)));
}

// Gram-Schmidt, twice over for accuracy. Returns the length of what was new in the column: 0 if nothing was.
function extendBasis(basis: Float64Array[], column: Float64Array): number {
  const rest = column.map((value) => (basis.length > 0 ? value - column[0] : value));
  const before = dot(rest, rest);
  for (const unit of [...basis, ...basis]) addScaled(rest, rest, -dot(rest, unit), unit);
  const length = Math.sqrt(dot(rest, rest));
  if (!(length * length > DEPENDENT_BELOW * before)) return 0;
  basis.push(rest.map((value) => value / length));
  return length;
}

/** Sets up the regressions. Rows that lack a covariate are left out, with a warning. */
export function linearModel(owner: string, data: Dataset, covariates: readonly string[], warn: Warn): LinearModel {
  const positions = Array.from(data.table.positions(covariates));
  const rows = indicesWhere(data.rowCount, (row) =>
    positions.every((position) => !Number.isNaN(data.table.cellAt(position, row) ?? NaN)),
  );
  const { table, outcome } = rows.length < data.rowCount ? data.take(rows) : data;
  if (rows.length < data.rowCount) {
    const remedy = 'To use them, put impute({ columns }) first.';
    warn('ROWS_OMITTED', `${owner} left out the rows that lack one of ${showList(covariates)}. ${remedy}`, {
      option: 'covariates',
    });
  }
  refuseAbsentClass(covariates.length > 0 ? `${owner}: the data with every covariate` : `${owner}: the data`, {
    ...data,
    outcome,
  });
  const basis: Float64Array[] = [];
  extendBasis(basis, new Float64Array(rows.length).fill(1));
  for (const column of positions.flatMap((at) => covariateColumns(owner, table, at))) extendBasis(basis, column);
  const firstOfOutcome = basis.length;
  const coefficients = firstOfOutcome + data.classes.length - 1;
  if (rows.length <= coefficients) {
    const need = `${coefficients + 1} rows to fit ${plural(coefficients, 'coefficient')}`;
    const message = `${owner} needs ${need}, but has ${rows.length}. Use fewer covariates or more rows.`;
    throw new DxError('TOO_FEW_ROWS', message, { option: 'covariates' });
  }
  const lengths = data.classes.slice(1).map((_, k) =>
    extendBasis(
      basis,
      outcome.map((label) => Number(label === k + 1)),
    ),
  );
  if (basis.length > firstOfOutcome)
    return { table, basis, firstOfOutcome, outcomeLength: lengths.length === 1 ? lengths[0] : NaN };
  throw new DxError(
    'BAD_DATA',
    `${owner}: the covariates ${showList(covariates)} give the outcome away, so nothing is left to test. Take out the one that does.`,
    { option: 'covariates' },
  );
}

// Without a column's gaps the basis is no longer orthonormal: its inner products are I less those of the lost rows.
// Their Cholesky factor is left in `gram`, and mends `products`. Returns the rank.
function allowForGaps(
  kernels: Algebra,
  { gram, products, scratch }: Record<'gram' | 'products' | 'scratch', Float64Array>,
  basis: readonly Float64Array[],
  gaps: readonly number[],
): number {
  const stride = padded(basis.length);
  gram.fill(0);
  for (let j = 0; j < basis.length; j++) {
    for (let i = j; i < basis.length; i++) {
      let product = Number(i === j);
      for (const row of gaps) product -= basis[i][row] * basis[j][row];
      gram[j * stride + i] = i === j && product < DEPENDENT_BELOW ? 0 : product;
    }
  }
  const rank = kernels.cholesky(gram.byteOffset, basis.length, 8 * stride, DEPENDENT_BELOW, scratch.byteOffset);
  kernels.solveLower(gram.byteOffset, basis.length, 8 * stride, products.byteOffset);
  return rank;
}

/** Room for the effects of some columns. */
export function emptyEffects(count: number): Effects {
  const empty = (): Float64Array => new Float64Array(count).fill(NaN);
  return { slope: empty(), standardError: empty(), t: empty(), f: empty(), classDf: empty(), df: empty() };
}

/** Regresses each column, on the rows where it has a value, and writes the results from `offset` on. */
export function fitColumns(model: LinearModel, positions: Int32Array, out: Effects, offset = 0): void {
  const { table, basis, firstOfOutcome, outcomeLength } = model;
  const last = basis.length - 1;
  const stride = padded(basis.length);
  const level = basis[0][0];
  withWorkspace(algebraKernels, { gram: stride * stride, products: stride, scratch: stride }, (kernels, arrays) => {
    const { gram, products } = arrays;
    visitMoments(table, positions, basis.slice(1), (moments, index) => {
      const { squares, gaps } = moments;
      products[0] = level * moments.sum;
      for (let i = 1; i <= last; i++) products[i] = moments.products[i - 1];
      const rank = gaps.length > 0 ? allowForGaps(kernels, arrays, basis, gaps) : basis.length;
      const length = gaps.length > 0 ? outcomeLength * gram[last * stride + last] : outcomeLength;
      const df = table.rowCount - gaps.length - rank;
      let unexplained = squares;
      for (let i = 0; i < firstOfOutcome; i++) unexplained -= products[i] * products[i];
      let between = 0;
      let classDf = 0;
      for (let i = firstOfOutcome; i <= last; i++) {
        between += products[i] * products[i];
        if (gaps.length === 0 || gram[i * stride + i] > 0) classDf++;
      }
      if (!(unexplained > DEPENDENT_BELOW * squares && classDf > 0 && df > 0)) return;
      const variance = Math.max(0, unexplained - between) / df;
      if (length > 0) {
        const deviation = Math.sqrt(variance);
        out.slope[offset + index] = products[last] / length;
        out.standardError[offset + index] = deviation / length;
        out.t[offset + index] = products[last] / deviation;
      }
      out.f[offset + index] = between / (classDf * variance);
      out.classDf[offset + index] = classDf;
      out.df[offset + index] = df;
    });
  });
}
