// A report's first screen: the result, the markers and the warnings.
import { escapeMarkup } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import { showList } from '../core/text.js';
import type { Estimate } from '../metrics/estimate.js';
import { withoutRows } from '../study/shared-warnings.js';
import type { Study } from '../study/study.js';
import type { Performance } from '../validate/performance.js';
import { formatEstimate } from '../validate/sheets.js';
import { headlines, paragraph, type Section } from './html.js';
import { alarmInWords, comparisonInWords, inSeries, isLeaked, percent, resultInWords } from './prose.js';

const MOST_NAMED = 5;
const MOST_OF_A_KIND = 3;

// Warnings that the figures themselves may be wrong. They come first, and each is shown.
const isGrave = (code: string): boolean => /LEAK|CONFOUNDED|DUPLICATE_ROWS|RELATIVES_ACROSS_FOLDS|NO_SIGNAL/.test(code);

function headlineFigures({ metrics, classes }: Performance): string {
  const item = (name: string, { estimate, lower, upper }: Estimate, text: (value: number) => string) => ({
    name,
    value: Number.isNaN(estimate) ? '–' : text(estimate),
    detail: Number.isNaN(lower) ? '' : `${text(lower)} to ${text(upper)}`,
  });
  const auc = item(classes.length === 2 ? 'AUC' : 'Mean AUC', metrics.auc, (value) => value.toFixed(3));
  return headlines(
    classes.length === 2
      ? [auc, item('Sensitivity', metrics.sensitivity, percent), item('Specificity', metrics.specificity, percent)]
      : [auc, item('Accuracy', metrics.accuracy, percent), item('Mean sensitivity', metrics.sensitivity, percent)],
  );
}

function markersInWords({ importance }: Study): string {
  const named = (some: Study['importance']): string => inSeries(some.slice(0, MOST_NAMED).map(({ name }) => name));
  const clear = importance.filter(({ lower }) => lower > 0);
  if (clear.length > 0) return `Leading ${clear.length > 1 ? 'markers, strongest first' : 'marker'}: ${named(clear)}.`;
  const likely = importance.filter(({ estimate }) => estimate > 0).slice(0, 3);
  return `No single marker clearly matters by itself.${likely.length > 0 ? ` The model leans most on ${named(likely)}.` : ''}`;
}

/** What a study adds to its result: the markers, and how it fares against what is in use and elsewhere. */
export function studyFindings(study: Study): string[] {
  const { comparator, addedValue, external } = study;
  return [
    markersInWords(study),
    comparator && addedValue ? comparisonInWords(addedValue, `a regression on ${inSeries(comparator.columns)}`) : '',
    external && !Number.isNaN(external.metrics.auc.estimate)
      ? `On the external patients, its AUC is ${formatEstimate(external.metrics.auc)}.`
      : '',
  ];
}

/** The result. `source` says where the prevalence came from. */
export function resultSection(
  performance: Performance,
  names: readonly string[],
  source: string,
  warnings: readonly Warning[],
  findings: readonly string[] = [],
): Section {
  const leaked = isLeaked(warnings);
  return {
    heading: 'Result',
    parts: [
      paragraph(alarmInWords(warnings), 'alarm'),
      headlineFigures(performance),
      ...[resultInWords(performance, names, source, leaked), ...findings].map((text) => paragraph(text)),
      paragraph(
        `Ranges are 95% intervals.${leaked ? '' : ' They hold for patients like these; elsewhere, expect worse.'}`,
        'aside',
      ),
    ],
  };
}

function others([first, ...rest]: readonly Warning[]): string {
  const columns = [
    ...new Set(rest.flatMap(({ column }) => (column === undefined || column === first.column ? [] : [column]))),
  ];
  return columns.length > 0 ? `, of ${showList(columns, 10)}` : '';
}

/** Warnings as a list. Folds may each raise their own of one kind, and those are counted past the first few. */
export function warningList(warnings: readonly Warning[]): string {
  const ordered = withoutRows(warnings).sort((a, b) => Number(isGrave(b.code)) - Number(isGrave(a.code)));
  const items = [...Map.groupBy(ordered, ({ code }) => code)].flatMap(([code, ofKind]) => {
    const isRepetitive = ofKind.length > MOST_OF_A_KIND && !isGrave(code);
    const messages = ofKind.map(({ message }) => message);
    const shown = isRepetitive
      ? [`${messages[0]} There are ${ofKind.length - 1} more like this${others(ofKind)}.`]
      : messages;
    return shown.map((message) => `<li>${escapeMarkup(message)} <code>${escapeMarkup(code)}</code></li>`);
  });
  return items.length > 0 ? `<ul class="warnings">${items.join('')}</ul>` : '';
}

/** The warnings. */
export function warningSection(warnings: readonly Warning[]): Section {
  const none = 'None. No program can see how the patients were chosen, or when the predictors were measured.';
  return { heading: 'Warnings', parts: [warningList(warnings) || paragraph(none)] };
}
