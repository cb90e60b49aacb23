// Who was studied, and what the model makes of each predictor.
import type { Sheet } from '../core/display.js';
import { plural } from '../core/text.js';
import { densityPlot } from '../plot/density-plots.js';
import { effectPlot } from '../plot/effect-plot.js';
import { importancePlot, selectionPlot } from '../plot/summary-plots.js';
import { sheetsOf } from '../recipe/final-model.js';
import { classNames } from '../study/class-names.js';
import { descriptionSheet } from '../study/description-sheet.js';
import type { Marker } from '../study/markers.js';
import type { Study } from '../study/study.js';
import { captioned, paragraph, type Section, sideBySide, subheading, table } from './html.js';
import { inSeries, percent } from './prose.js';

const MOST_DRAWN = 12;

function flowSheet({ data }: Study): Sheet {
  const rows = [
    ['Rows in the table', data.flow.read],
    ...data.flow.leftOut.map(({ reason, rows: count }) => [`Left out: ${reason}`, count]),
    ['Used', data.used],
    ...classNames(data).map((name, index) => [`\u2003${name}`, data.counts[index]]),
    ...(data.groups ? [['Groups, each kept in one fold', data.groups]] : []),
  ];
  return { rows: rows.map((cells) => cells.map(String)) };
}

function sampleSizeInWords({ sampleSize, data }: Study): string {
  if (!sampleSize) return '';
  const { rows, events, parameters, auc } = sampleSize;
  const patients = data.groups ?? data.used;
  const has = data.groups ? `${plural(data.used, 'row')} in ${plural(patients, 'group')}` : String(patients);
  const verdict =
    patients >= rows
      ? 'which is enough'
      : data.used >= rows
        ? 'which is enough only if the rows of a group are different patients'
        : `${percent(data.used / rows)} of that, so another sample could give a rather different model`;
  return `By the criteria of Riley and others (BMJ 2020), a regression with ${plural(parameters, 'parameter')} and an AUC of ${auc} needs ${rows} patients, ${events} of them positive. This study has ${has}, ${verdict}. More flexible models need more.`;
}

/** The flow of rows, Table 1, and whether there were enough. */
export function dataSection(study: Study): Section {
  const { features, missingShare, columns } = study.data;
  const isPart = columns.filter(({ role }) => role === 'feature').length < features;
  const enough = sampleSizeInWords(study);
  return {
    heading: 'Data',
    parts: [
      table(flowSheet(study)),
      subheading(isPart ? 'The patients, by the leading predictors' : 'The patients'),
      table(descriptionSheet(study.description)),
      paragraph(
        `Of all the predictors’ values, ${missingShare > 0 ? `${percent(missingShare)} are` : 'none is'} missing.`,
      ),
      enough && subheading('Sample size') + paragraph(enough),
    ],
  };
}

function markerFigures({ name, densities, effects }: Marker): string {
  return sideBySide([
    densities.length > 0
      ? captioned(
          densityPlot(densities, { label: name }),
          `How ${name} is spread in each class, without the outermost patients.`,
        )
      : '',
    effects.length > 0
      ? captioned(
          effectPlot(effects, { logUnit: densities[0]?.logUnit }),
          `The final model’s probability by ${name}, for a patient who is otherwise typical.`,
        )
      : '',
  ]);
}

function columnParts({ data, model }: Study): string[] {
  const roles = { outcome: 'Outcome', group: 'Group', 'left out': 'Left out' };
  const isUsed = new Set(model.parts.inputs.names);
  const listed = data.columns.flatMap(({ name, role, read }) => {
    if (role === 'excluded') return [];
    const isDropped = role === 'feature' && isUsed.size < data.features && !isUsed.has(name);
    return [[name, role === 'feature' ? (isDropped ? 'Candidate, not kept' : 'Predictor') : roles[role], read]];
  });
  const excluded = data.columns.filter(({ role }) => role === 'excluded').map(({ name }) => name);
  const notes = [
    ...(excluded.length > 0 ? [`Kept from the model by choice: ${inSeries(excluded)}.`] : []),
    ...(data.unlisted > 0
      ? [`${plural(data.unlisted, 'more column')} ${data.unlisted > 1 ? 'are' : 'is'} not listed.`]
      : []),
  ];
  return [
    table({ title: 'How each column was read', header: ['Column', 'Use', 'Read as'], rows: listed, notes }, 'words'),
  ];
}

/** Which predictors matter and how, and how each was read. */
export function predictorSection(study: Study): Section {
  const { data, model, importance, markers, validation } = study;
  const isSelective = validation.selection.length > 0;
  return {
    heading: 'Predictors',
    parts: [
      paragraph(
        `The final model uses ${model.inputs.length} of ${plural(data.features, 'candidate predictor')}. What follows shows what it leans on, and not what causes the disease.`,
      ),
      sideBySide([
        importance.length > 0
          ? captioned(
              importancePlot(importance, { top: MOST_DRAWN }),
              'How much worse the predictions of test rows get when one predictor is shuffled. Predictors that carry the same information share the credit.',
            )
          : '',
        isSelective
          ? captioned(selectionPlot(validation, { top: MOST_DRAWN }), 'The predictors that were selected most often.')
          : '',
      ]),
      ...markers.map(markerFigures),
      ...sheetsOf(model.parts.fitted, { ...data, classes: classNames(data) }).map((sheet) => table(sheet)),
      ...columnParts(study),
    ],
  };
}
