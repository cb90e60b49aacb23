// Figures of held-out predictions. Those of all folds and repeats are pooled.

import { dot, line, ruleX, ruleY } from '@observablehq/plot';
import { extent, mean } from '../core/arrays.js';
import { aShare, wholeNumber } from '../core/options.js';
import { calibrationCurve } from '../metrics/calibration.js';
import { averagePrecision, precisionRecallCurve, rocCurve } from '../metrics/curves.js';
import { wilsonLimits } from '../metrics/estimate.js';
import { netBenefit } from '../metrics/net-benefit.js';
import { shiftPrevalence } from '../metrics/prevalence.js';
import { formatEstimate } from '../validate/sheets.js';
import { checkFigureOptions, type Drawing, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { type Results, seriesOf } from './sources.js';
import { curve, GUIDE, labelText, seriesStroke } from './style.js';

const DIAGONAL = [
  [0, 0],
  [1, 1],
];

function unitSquare(xLabel: string, yLabel: string): Partial<Drawing> {
  return {
    width: 400,
    height: 380,
    x: { label: xLabel, domain: [0, 1], ticks: 5 },
    y: { label: yLabel, domain: [0, 1], ticks: 5, grid: true },
  };
}

/** ROC curves. The key gives each validation's area, which is the mean of its folds' and not the area under this curve. */
export function rocPlot(results: Results, options: FigureOptions = {}): Figure {
  checkFigureOptions('rocPlot', options, {});
  const series = seriesOf('rocPlot', results);
  const curves = series.map(({ truth, probability }) => rocCurve(truth, probability));
  return drawFigure(
    {
      name: 'ROC curve',
      ...unitSquare('1 − specificity', 'Sensitivity'),
      marks: [line(DIAGONAL, GUIDE), ...curves.map(({ fpr, tpr }, i) => curve(fpr, tpr, seriesStroke(i)))],
      key: series.map(({ label, performance }, i) => ({
        label: `${labelText(label, 20)}: ${formatEstimate(performance.metrics.auc)}`,
        ...seriesStroke(i),
      })),
    },
    options,
  );
}

/** Precision against recall, with the share of positives as the level of guessing. */
export function precisionRecallPlot(results: Results, options: FigureOptions = {}): Figure {
  checkFigureOptions('precisionRecallPlot', options, {});
  const series = seriesOf('precisionRecallPlot', results);
  const curves = series.map(({ truth, probability }) => precisionRecallCurve(truth, probability));
  const key = series.map(({ label, truth, probability }, i) => ({
    label: `${labelText(label, 20)}: average precision ${averagePrecision(truth, probability).toFixed(3)}`,
    ...seriesStroke(i),
  }));
  return drawFigure(
    {
      name: 'Precision-recall curve',
      ...unitSquare('Recall (sensitivity)', 'Precision (positive predictive value)'),
      marks: [
        ruleY([mean(series[0].truth)], GUIDE),
        ...curves.map(({ recall, precision }, i) =>
          curve(recall, precision, { ...seriesStroke(i), curve: 'step-before' }),
        ),
      ],
      key: [...key, { label: 'Guessing', ...GUIDE }],
    },
    options,
  );
}

/** The observed share of positives against the predicted one, in `bins`. The first validation has 95% bars. */
export function calibrationPlot(results: Results, options: FigureOptions & { bins?: number } = {}): Figure {
  const { bins } = checkFigureOptions('calibrationPlot', options, { bins: wholeNumber(2) });
  const series = seriesOf('calibrationPlot', results);
  const marks = series.flatMap(({ truth, probability, performance }, i) => {
    // A patient who was tested in several repeats still counts once.
    const patients = new Set(performance.predictions.numbers('row')).size;
    const { predicted, observed, count } = calibrationCurve(truth, probability, {
      bins: bins ?? Math.max(3, Math.min(10, Math.floor(patients / 25))),
    });
    const points = Array.from(predicted, (x, k) => ({
      x,
      y: observed[k],
      ...wilsonLimits(observed[k], (count[k] * patients) / truth.length),
    }));
    const { stroke } = seriesStroke(i);
    return [
      ruleX(i === 0 ? points : [], { x: 'x', y1: 'lower', y2: 'upper', stroke }),
      curve(predicted, observed, seriesStroke(i)),
      dot(points, { x: 'x', y: 'y', r: 3, stroke, fill: i === 0 ? stroke : '#fff' }),
    ];
  });
  return drawFigure(
    {
      name: 'Calibration',
      ...unitSquare('Predicted probability', 'Observed share of positives'),
      inset: 4,
      marks: [line(DIAGONAL, GUIDE), ...marks],
      key: [...series.map(({ label }, i) => ({ label, ...seriesStroke(i) })), { label: 'Perfect', ...GUIDE }],
    },
    options,
  );
}

/** Net benefit against the risk at which one would act, beside treating everyone and no one. A `prevalence` shifts the risks to it. */
export function decisionCurvePlot(results: Results, options: FigureOptions & { prevalence?: number } = {}): Figure {
  const { prevalence } = checkFigureOptions('decisionCurvePlot', options, { prevalence: aShare() });
  const series = seriesOf('decisionCurvePlot', results);
  const curves = series.map(({ truth, probability }) =>
    netBenefit(truth, prevalence ? shiftPrevalence(probability, { from: mean(truth), to: prevalence }) : probability, {
      prevalence,
    }),
  );
  const top = prevalence ?? extent(series.map(({ truth }) => mean(truth)))[1];
  const nobody = { stroke: '#111111', strokeWidth: 1 };
  return drawFigure(
    {
      name: 'Decision curve',
      ...unitSquare('Risk at which one would act', ''),
      y: { label: 'Net benefit (true positives per patient)', domain: [-0.15 * top, 1.05 * top], grid: true, ticks: 6 },
      marks: [
        ruleY([0], nobody),
        curve(curves[0].threshold, curves[0].treatAll, GUIDE, -0.15 * top),
        ...curves.map(({ threshold, model }, i) => curve(threshold, model, seriesStroke(i), -0.15 * top)),
      ],
      key: [
        ...series.map(({ label }, i) => ({ label, ...seriesStroke(i) })),
        { label: 'Treat all', ...GUIDE },
        { label: 'Treat none', ...nobody },
      ],
    },
    options,
  );
}
