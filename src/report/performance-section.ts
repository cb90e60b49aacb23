// How some held-out predictions did: the same for a study as for a plain validation.
import { formatNumber, type Sheet } from '../core/display.js';
import { partialAuc } from '../metrics/partial-auc.js';
import { calibrationPlot, decisionCurvePlot, rocPlot } from '../plot/curve-plots.js';
import { type Performance, statedPrevalence } from '../validate/performance.js';
import { classSheets, metricsSheet, patientMatrix } from '../validate/sheets.js';
import { thresholdTable } from '../validate/threshold-table.js';
import { captioned, paragraph, type Section, sideBySide, table } from './html.js';
import { percent, percentWithin } from './prose.js';

/** What is shown, and how it is named. */
export interface Shown {
  /** The model's validation first, and then those that it is compared with. */
  readonly results: Readonly<Record<string, Performance>>;
  readonly classNames: readonly string[];
  /** Whether the test rows may have helped to make the model. */
  readonly leaked: boolean;
  /** A sentence on the threshold. */
  readonly threshold?: string;
}

/** Where the prevalence of the predictive values came from. */
export function prevalenceSource(performance: Performance): string {
  return statedPrevalence(performance) === undefined ? 'as in this sample' : 'as stated';
}

/** Whether the test rows hold two classes or more, as curves need. */
export function hasCurves({ confusionMatrix }: Performance): boolean {
  return confusionMatrix.filter((counts) => counts.some((count) => count > 0)).length > 1;
}

/** The 2 x 2 table, in whole patients. */
export function twoByTwo(performance: Performance, [negative, positive]: readonly string[]): Sheet {
  const [[tn, fp], [fn, tp]] = patientMatrix(performance);
  const isRepeated = tn + fp + fn + tp < performance.predictions.rowCount;
  const line = (name: string, a: number, b: number): string[] => [name, ...[a, b, a + b].map(String)];
  return {
    title: 'Calls against the truth',
    header: ['Patients', positive, negative, 'Total'],
    rows: [line('Called positive', tp, fp), line('Called negative', fn, tn), line('Total', tp + fn, fp + tn)],
    notes: isRepeated
      ? ['Each patient was tested more than once. These are the mean counts, rounded to whole patients.']
      : [],
  };
}

function thresholdSheet(performance: Performance): Sheet {
  const isShifted = statedPrevalence(performance) !== undefined;
  const ratio = (value: number): string => formatNumber(Number(value.toPrecision(value < 10 ? 2 : 3)));
  const rows = (thresholdTable(performance).toRows() as Record<string, number>[]).map((row) => {
    const within = (name: string): string =>
      percentWithin({ estimate: row[name], lower: row[`${name}Lower`], upper: row[`${name}Upper`] });
    return [
      String(row.threshold),
      ...(isShifted ? [percent(row.risk)] : []),
      within('sensitivity'),
      within('specificity'),
      percent(row.ppv),
      percent(row.npv),
      ratio(row.positiveLikelihoodRatio),
      ratio(row.negativeLikelihoodRatio),
      row.netBenefit.toFixed(3),
    ];
  });
  return {
    title: 'At other thresholds',
    header: [
      'Threshold',
      ...(isShifted ? ['Risk'] : []),
      'Sensitivity',
      'Specificity',
      'PPV',
      'NPV',
      'LR+',
      'LR−',
      'Net benefit',
    ],
    rows,
    notes: [
      `${isShifted ? 'The risk, ' : ''}PPV and NPV (predictive values) and the net benefit are for a prevalence of ${percent(performance.prevalence)}. LR is a likelihood ratio. A threshold that is picked from this table will do a little worse on new patients.`,
    ],
  };
}

function twoClassCurves({ results }: Shown, own: Performance): string[] {
  const truth = own.predictions.numbers('outcome');
  const probability = own.predictions.numbers('probability');
  const prevalence = statedPrevalence(own);
  const partial = partialAuc(truth, probability, { specificity: [0.9, 1] }).estimate;
  return [
    captioned(
      rocPlot(results),
      `ROC curves${'folds' in own ? ' of the pooled predictions. The key gives the mean of the folds’ AUCs' : ''}. The partial AUC over specificities of 90% to 100% is ${partial.toFixed(3)}, of a possible 0.1.`,
    ),
    captioned(
      calibrationPlot(own),
      'Calibration. On the diagonal, probabilities can be read as risks where positives are as common as in this sample. The key gives the smooth curve’s mean absolute error.',
    ),
    captioned(
      decisionCurvePlot(results, { prevalence }),
      `Decision curves${prevalence ? ` at a prevalence of ${percent(prevalence)}` : ''}. A model helps at the risks where it lies above both treating all and treating none.`,
    ),
  ];
}

/** The figures, the calls and the curves. */
export function performanceSection(shown: Shown): Section {
  const { results, classNames, leaked, threshold = '' } = shown;
  const [own] = Object.values(results);
  const heading = leaked ? 'Apparent performance' : 'Performance';
  const figures = metricsSheet(results);
  const canDraw = hasCurves(own);
  if (classNames.length > 2) {
    const curves = (): string[] => [
      captioned(rocPlot(own), 'ROC curves of each class against the rest.'),
      captioned(
        calibrationPlot(own),
        'Calibration of each class. On the diagonal, its probabilities can be read as risks.',
      ),
    ];
    const notes = [
      'Each patient is given the likeliest class. Balanced accuracy is the mean of the classes’ sensitivities.',
    ];
    return {
      heading,
      parts: [
        table({ ...figures, notes }),
        ...classSheets(own).map((sheet) => table(sheet)),
        canDraw ? sideBySide(curves()) : '',
      ],
    };
  }
  const notes = [`The predictive values are for a prevalence of ${percent(own.prevalence)}, ${prevalenceSource(own)}.`];
  return {
    heading,
    parts: [
      paragraph(threshold),
      table({ ...figures, notes }),
      table(twoByTwo(own, classNames)),
      ...(canDraw ? [sideBySide(twoClassCurves(shown, own)), table(thresholdSheet(own))] : []),
    ],
  };
}
