import { escapeMarkup, sheetsAsHtml } from '../core/display.js';
import { aString, checkOption, checkOptions } from '../core/options.js';
import { calibrationPlot, decisionCurvePlot, rocPlot } from '../plot/curve-plots.js';
import type { Figure } from '../plot/figure.js';
import { comparisonPlot, confusionPlot, selectionPlot } from '../plot/summary-plots.js';
import { aStudy, type Study } from '../study/study.js';
import { metricsSheet } from '../validate/sheets.js';
import {
  comparisonInWords,
  LEFT_FOR_THE_AUTHOR,
  methodsInWords,
  percent,
  reproductionCode,
  resultInWords,
} from './prose.js';
import { STYLE } from './style.js';

/** Options of `renderReport`. */
export interface RenderReportOptions {
  /** The heading. Default: one made from the outcome. */
  title?: string;
}

const paragraph = (text: string): string => `<p>${escapeMarkup(text)}</p>`;
const section = (heading: string, ...parts: string[]): string =>
  `<section><h2>${heading}</h2>${parts.join('')}</section>`;
const captioned = ({ svg }: Figure, caption: string): string =>
  `<figure>${svg}<figcaption>${caption}</figcaption></figure>`;

function warningList({ warnings }: Study): string {
  if (warnings.length === 0)
    return paragraph('None. The audit cannot see how the patients were chosen or when the features were measured.');
  return `<ul class="warnings">${warnings.map(({ code, message }) => `<li>${escapeMarkup(message)} <code>${escapeMarkup(code)}</code></li>`).join('')}</ul>`;
}

function dataTable({ data, model }: Study): string {
  const rows = [
    ['Rows in the table', data.used + data.leftOut],
    ['Left out, for having no outcome', data.leftOut],
    [`Used, and positive (${data.labels.positive})`, data.positives],
    [`Used, and negative (${data.labels.negative})`, data.negatives],
    ...(data.groups ? [['Groups, each kept in one fold', data.groups]] : []),
    ['Candidate features', data.features],
    ['Features that the final model needs', model.inputs.length],
    ['Missing values among the features', percent(data.missingShare)],
  ];
  return sheetsAsHtml([{ rows: rows.map((cells) => cells.map(String)) }]);
}

function figures(study: Study): string {
  const { validation, prevalence, model } = study;
  const hasBothClasses = new Set(validation.predictions.numbers('outcome')).size === 2;
  const curves = hasBothClasses
    ? [
        captioned(
          rocPlot(study),
          'ROC curves of the pooled held-out predictions. The key gives the mean of the folds’ areas.',
        ),
        captioned(
          calibrationPlot(study),
          'Calibration. Points on the diagonal mean that the probabilities can be read as risks, where positives are as common as in this sample.',
        ),
        captioned(
          decisionCurvePlot(study, { prevalence }),
          `Decision curves${prevalence ? `, with the probabilities shifted to a prevalence of ${percent(prevalence)}` : ''}. A model helps at the risks where it lies above both plain strategies.`,
        ),
      ]
    : [];
  const calls = captioned(
    confusionPlot(study),
    `Held-out calls. The final model calls a patient positive from a probability of ${Number(model.threshold.toPrecision(3))}.`,
  );
  const chosen =
    validation.selection.length > 0
      ? captioned(selectionPlot(validation), 'The features that were selected most often.')
      : '';
  return `<div class="figures">${curves.join('')}${calls}</div>${chosen}`;
}

/** A study as one self-contained HTML page, with no scripts and nothing to fetch. */
export function renderReport(study: Study, options: RenderReportOptions = {}): string {
  checkOption('renderReport', 'study', study, aStudy());
  const { outcomeName, labels } = study.data;
  const byDefault = `A diagnostic model for ${outcomeName === undefined ? '' : `${outcomeName} = `}${labels.positive}`;
  const title = escapeMarkup(checkOptions('renderReport', options, { title: aString() }).title ?? byDefault);
  const code = reproductionCode(study).split('\n').map(escapeMarkup).join('\n');
  const hasArea = !Number.isNaN(study.validation.metrics.auc.estimate);
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${title}</title><style>${STYLE}</style></head><body><h1>${title}</h1>`,
    '<p class="notice">Made with dxlearn, a research tool and not a medical device. Do not base the care of a patient on it.</p>',
    section('Result', `<div class="result">${resultInWords(study).map(paragraph).join('')}</div>`),
    section('Warnings', warningList(study)),
    section('Data', dataTable(study)),
    section(
      'Performance on held-out patients',
      sheetsAsHtml([metricsSheet({ Model: study.validation, 'Ridge baseline': study.baseline })]),
      figures(study),
    ),
    section(
      'Comparison with the baseline',
      paragraph(comparisonInWords(study)),
      hasArea ? comparisonPlot(study).svg : '',
    ),
    section('Methods', paragraph(methodsInWords(study))),
    section(
      'To reproduce it',
      paragraph(
        `With dxlearn ${study.version}, the same data and the same JavaScript engine, this gives the same figures:`,
      ),
      `<pre>${code}</pre>`,
    ),
    section(
      'Left for the author',
      paragraph('The TRIPOD+AI reporting guideline also asks for these. Check them against its full list.'),
      `<ul>${LEFT_FOR_THE_AUTHOR.map((item) => `<li>${item}</li>`).join('')}</ul>`,
    ),
    '</body></html>\n',
  ].join('\n');
}
