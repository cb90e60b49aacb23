// Figures of held-out predictions. Those of all folds and repeats are pooled.

import { dot, line, type Markish, ruleX, ruleY } from '@observablehq/plot';
import { extent, mean, sum } from '../core/arrays.js';
import { aBoolean, aShare, isList, wholeNumber } from '../core/options.js';
import { calibrationCurve } from '../metrics/calibration.js';
import { averagePrecision, precisionRecallCurve, type RocCurve, rocCurve } from '../metrics/curves.js';
import { wilsonLimits } from '../metrics/estimate.js';
import { netBenefit } from '../metrics/net-benefit.js';
import { shiftPrevalence } from '../metrics/prevalence.js';
import { smoothCalibration } from '../metrics/smooth-calibration.js';
import { formatEstimate } from '../validate/sheets.js';
import { checkFigureOptions, type Drawing, drawFigure, type Figure } from './figure.js';
import { type CurvePlotOptions, curveRules, type Results, type Series, seriesOf } from './sources.js';
import { curve, GUIDE, labelText, NARROW, seriesStroke } from './style.js';

/** Options of `calibrationPlot`. */
export interface CalibrationPlotOptions extends CurvePlotOptions {
  /** How many bins of patients are shown as points. Default: one for every 25 patients, from 3 to 10. */
  bins?: number;
  /** Draw `smoothCalibration`'s curve, and give its mean absolute error. If false, the points are joined. Default true. */
  smooth?: boolean;
}

/** Options of `decisionCurvePlot`. */
export interface DecisionCurvePlotOptions extends CurvePlotOptions {
  /** The share of positives where the model will be used. The risks are shifted to it. */
  prevalence?: number;
}

const DIAGONAL = [
  [0, 0],
  [1, 1],
];

function unitSquare(xLabel: string, yLabel: string): Partial<Drawing> {
  return {
    width: NARROW,
    height: NARROW - 22,
    x: { label: xLabel, domain: [0, 1], ticks: 5 },
    y: { label: yLabel, domain: [0, 1], ticks: 5, grid: true },
  };
}

const isRocCurve = (value: unknown): value is RocCurve => isList(Object(value).fpr) && isList(Object(value).tpr);

// Each curve with its line of the key.
function rocCurvesOf(source: Results | RocCurve | Readonly<Record<string, RocCurve>>, options: CurvePlotOptions) {
  const named = Object.entries(isRocCurve(source) ? { AUC: source } : Object(source));
  if (named.length === 0 || !named.every((entry): entry is [string, RocCurve] => isRocCurve(entry[1]))) {
    return seriesOf('rocPlot', source as Results, options.label).map(({ name, truth, probability, metrics }) => ({
      ...rocCurve(truth, probability),
      label: `${labelText(name, 20)}: ${formatEstimate(metrics.auc)}`,
    }));
  }
  return named.map(([name, { fpr, tpr }]) => {
    const auc = sum(fpr.slice(1).map((rate, i) => ((rate - fpr[i]) * (tpr[i] + tpr[i + 1])) / 2));
    return { fpr, tpr, label: `${labelText(name, 20)}: ${auc.toFixed(3)}` };
  });
}

/**
 * ROC curves of validations, or results of `rocCurve`. The key gives each one's AUC. A validation's is the mean of its
 * folds', and may differ a little from that of the pooled curve.
 */
export function rocPlot(
  source: Results | RocCurve | Readonly<Record<string, RocCurve>>,
  options: CurvePlotOptions = {},
): Figure {
  const curves = rocCurvesOf(source, checkFigureOptions('rocPlot', options, curveRules()));
  return drawFigure(
    {
      name: 'ROC curve',
      ...unitSquare('1 − specificity', 'Sensitivity'),
      marks: [line(DIAGONAL, GUIDE), ...curves.map(({ fpr, tpr }, i) => curve(fpr, tpr, seriesStroke(i)))],
      key: curves.map(({ label }, i) => ({ label, ...seriesStroke(i) })),
    },
    options,
  );
}

/** Precision against recall, with the share of positives as the level of guessing. */
export function precisionRecallPlot(results: Results, options: CurvePlotOptions = {}): Figure {
  const { label } = checkFigureOptions('precisionRecallPlot', options, curveRules());
  const series = seriesOf('precisionRecallPlot', results, label);
  const curves = series.map(({ truth, probability }) => precisionRecallCurve(truth, probability));
  const key = series.map(({ name, truth, probability }, i) => ({
    label: `${labelText(name, 20)}: average precision ${averagePrecision(truth, probability).toFixed(3)}`,
    ...seriesStroke(i),
  }));
  return drawFigure(
    {
      name: 'Precision-recall curve',
      ...unitSquare('Recall (sensitivity)', 'Precision (positive predictive value)'),
      marks: [
        ruleY([...new Set(series.map(({ truth }) => mean(truth)))], GUIDE),
        ...curves.map(({ recall, precision }, i) =>
          curve(recall, precision, { ...seriesStroke(i), curve: 'step-before' }),
        ),
      ],
      key: [...key, { label: 'Guessing', ...GUIDE }],
    },
    options,
  );
}

function binnedMarks(
  { truth, probability, patients }: Series,
  index: number,
  options: CalibrationPlotOptions,
): Markish {
  const { bins = Math.max(3, Math.min(10, Math.floor(patients / 25))), smooth = true } = options;
  const { predicted, observed, count } = calibrationCurve(truth, probability, { bins });
  // A patient who was tested in several repeats still counts once.
  const points = Array.from(predicted, (x, k) => ({
    x,
    y: observed[k],
    ...wilsonLimits(observed[k], (count[k] * patients) / truth.length),
  }));
  const { stroke } = seriesStroke(index);
  return [
    ruleX(index === 0 ? points : [], { x: 'x', y1: 'lower', y2: 'upper', stroke, strokeOpacity: 0.6 }),
    smooth ? null : curve(predicted, observed, seriesStroke(index)),
    dot(points, { x: 'x', y: 'y', r: 3, stroke, fill: index === 0 ? stroke : '#fff' }),
  ];
}

/** The observed share of positives against the predicted one, as a smooth curve and in bins. The first has 95% bars. */
export function calibrationPlot(results: Results, options: CalibrationPlotOptions = {}): Figure {
  const rules = { ...curveRules(), bins: wholeNumber(2), smooth: aBoolean() };
  const checked = checkFigureOptions('calibrationPlot', options, rules);
  const series = seriesOf('calibrationPlot', results, checked.label);
  const curves =
    checked.smooth === false ? [] : series.map(({ truth, probability }) => smoothCalibration(truth, probability));
  const withinUnit = (share: number): number => Math.min(1, Math.max(0, share));
  const errorOf = (i: number): string => (curves[i] ? `: mean error ${curves[i].meanAbsoluteError.toFixed(3)}` : '');
  return drawFigure(
    {
      name: 'Calibration',
      ...unitSquare('Predicted probability', 'Observed share'),
      inset: 4,
      marks: [
        line(DIAGONAL, GUIDE),
        ...curves.map(({ predicted, observed }, i) => curve(predicted, observed.map(withinUnit), seriesStroke(i))),
        ...series.map((each, i) => binnedMarks(each, i, checked)),
      ],
      key: [
        ...series.map(({ name }, i) => ({ label: `${labelText(name, 20)}${errorOf(i)}`, ...seriesStroke(i) })),
        { label: 'Perfect', ...GUIDE },
      ],
    },
    options,
  );
}

/** Net benefit against the risk at which one would act, beside treating everyone and no one. */
export function decisionCurvePlot(results: Results, options: DecisionCurvePlotOptions = {}): Figure {
  const owner = 'decisionCurvePlot';
  const { label, prevalence } = checkFigureOptions(owner, options, { ...curveRules(), prevalence: aShare() });
  const series = seriesOf(owner, results, label, prevalence !== undefined);
  const curves = series.map(({ truth, probability }) =>
    netBenefit(truth, prevalence ? shiftPrevalence(probability, { from: mean(truth), to: prevalence }) : probability, {
      prevalence,
    }),
  );
  const shares = series.map(({ truth }) => prevalence ?? mean(truth));
  const top = extent(shares)[1];
  const floor = -0.15 * top;
  const nobody = { stroke: '#111111', strokeWidth: 1 };
  const distinct = curves.filter((_, i) => shares.indexOf(shares[i]) === i);
  return drawFigure(
    {
      name: 'Decision curve',
      ...unitSquare('Risk at which one would act', ''),
      y: { label: 'Net benefit (true positives per patient)', domain: [floor, 1.05 * top], grid: true, ticks: 6 },
      marks: [
        ruleY([0], nobody),
        ...distinct.map(({ threshold, treatAll }) => curve(threshold, treatAll, GUIDE, floor)),
        ...curves.map(({ threshold, model }, i) => curve(threshold, model, seriesStroke(i), floor)),
      ],
      key: [
        ...series.map(({ name }, i) => ({ label: name, ...seriesStroke(i) })),
        { label: 'Treat all', ...GUIDE },
        { label: 'Treat none', ...nobody },
      ],
    },
    options,
  );
}
