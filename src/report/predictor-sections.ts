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
import { percent } from './prose.js';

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
      ? 'which is enough for such a regression'
      : data.used >= rows
        ? 'which is enough only if the rows of a group are different patients'
        : `${percent(data.used / rows)} of that, so another sample could give a rather different model`;
  return `By the criteria of Riley and others (BMJ 2020), a regression with ${plural(parameters, 'parameter')} and an AUC of ${auc} needs ${rows.toLocaleString('en')} patients, ${events.toLocaleString('en')} of them positive. This study has ${has}, ${verdict}. More flexible models need more.`;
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
        isPart
          ? `These were picked from ${features} predictors, so their differences look greater than they will in new patients.`
          : '',
        'aside',
      ),
      paragraph(
        `Of all the predictors’ values, ${missingShare > 0 ? `${percent(missingShare)} are` : 'none is'} missing.`,
      ),
      enough && subheading('Sample size') + paragraph(enough),
    ],
  };
}

function markerParts({ markers }: Study): string[] {
  const curveOf = ({ densities, effects }: Marker): string =>
    effects.length > 0 ? captioned(effectPlot(effects, { logUnit: densities[0]?.logUnit })) : '';
  const measured = markers.filter(({ densities }) => densities.length > 0);
  const figures = [
    ...measured.map((each) =>
      sideBySide([captioned(densityPlot(each.densities, { label: each.name })), curveOf(each)]),
    ),
    sideBySide(markers.filter((each) => !measured.includes(each)).map(curveOf)),
  ];
  if (!figures.some(Boolean)) return [];
  const ofDensities = 'Shaded curves show how a marker is spread in each class, without the outermost patients. ';
  const ofEffects = 'Probabilities are the final model’s, as one marker changes in a patient who is otherwise typical.';
  return [
    subheading('The leading markers'),
    paragraph(`${measured.length > 0 ? ofDensities : ''}${ofEffects}`),
    ...figures,
  ];
}

// Columns that were read and used alike share a line.
function columnSheet({ data, model }: Study): Sheet {
  const roles = {
    feature: 'Predictor',
    outcome: 'Outcome',
    group: 'Group',
    'left out': 'Left out',
    excluded: 'Excluded',
  };
  const isUsed = new Set(model.parts.inputs.names);
  const lines = data.columns.map(({ name, role, read }) => {
    const isDropped = role === 'feature' && isUsed.size < data.features && !isUsed.has(name);
    return { name, use: isDropped ? 'Not kept' : roles[role], read: role === 'excluded' ? '' : read };
  });
  const rows = [...Map.groupBy(lines, ({ use, read }) => `${use} ${read}`).values()].map((alike) => [
    alike[0].use,
    alike.map(({ name }) => name).join(', '),
    alike[0].read,
  ]);
  const notes = data.unlisted > 0 ? [`This leaves out ${plural(data.unlisted, 'more column')}.`] : [];
  return { title: 'How each column was read', header: ['Use', 'Columns', 'Read as'], rows, notes };
}

/** Which predictors matter and how, and how each was read. */
export function predictorSection(study: Study): Section {
  const { data, model, importance, validation } = study;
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
      ...markerParts(study),
      ...sheetsOf(model.parts.fitted, { ...data, classes: classNames(data) }).map((sheet) => table(sheet)),
      table(columnSheet(study), 'words'),
    ],
  };
}
