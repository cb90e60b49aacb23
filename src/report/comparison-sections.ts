// The model against plainer ones, in parts of the patients, and elsewhere.
import type { Sheet } from '../core/display.js';
import { plural } from '../core/text.js';
import { calibrationPlot, rocPlot } from '../plot/curve-plots.js';
import { subgroupPlot } from '../plot/summary-plots.js';
import { classNames } from '../study/class-names.js';
import type { Study } from '../study/study.js';
import { namedParts, partsSheet } from '../study/study-sheets.js';
import { metricLabel } from '../validate/metric-names.js';
import { classSheets, formatEstimate, metricsSheet } from '../validate/sheets.js';
import { captioned, paragraph, type Section, sideBySide, table } from './html.js';
import { warningList } from './opening.js';
import { hasCurves, prevalenceSource, twoByTwo } from './performance-section.js';
import { comparisonInWords, inSeries, percent } from './prose.js';

function differenceSheet({ gain, addedValue }: Study): Sheet {
  const differences = addedValue ? [gain, addedValue] : [gain];
  return {
    header: ['Difference', 'Model − baseline', ...(addedValue ? ['Model − comparator'] : [])],
    rows: (['auc', 'accuracy', 'brier', 'logLoss'] as const).map((name) => [
      metricLabel(name),
      ...differences.map((each) => formatEstimate(each[name])),
    ]),
    notes: [
      'All were tested on the same folds, and compared patient by patient. A lower Brier score or log loss is better.',
    ],
  };
}

function comparisonSection(study: Study): Section {
  const { gain, comparator, addedValue } = study;
  return {
    heading: 'Comparisons',
    parts: [
      paragraph(comparisonInWords(gain, 'the baseline, a ridge regression on the predictors')),
      paragraph(
        comparator && addedValue
          ? comparisonInWords(addedValue, `the comparator, a regression on ${inSeries(comparator.columns)}`)
          : '',
      ),
      table(differenceSheet(study)),
    ],
  };
}

function partSections(study: Study): Section[] {
  const { subgroups, sites } = namedParts(study);
  const count = study.data.classes.length;
  const drawn = (parts: typeof subgroups | typeof sites, caption: string): string =>
    parts.some(({ metrics }) => !Number.isNaN(metrics.auc.estimate))
      ? sideBySide([captioned(subgroupPlot(parts), caption)])
      : '';
  const ofSubgroups = (): string[] => [
    paragraph('The study’s own test predictions, by subgroup. Among many small groups, some differ by chance.'),
    table(partsSheet('Subgroup', subgroups, count)),
    drawn(subgroups, 'The AUC in each subgroup.'),
  ];
  const ofSites = (): string[] => [
    paragraph(
      'Each site was predicted by a model that was made from the other sites alone, as a new hospital would be.',
    ),
    table({
      ...partsSheet('Site', sites, count, count === 2 ? ['calibrationInTheLarge'] : []),
      notes:
        count === 2 ? ['Calibration in the large is above 0 where a site has more positives than were predicted.'] : [],
    }),
    drawn(sites, 'The AUC at each site.'),
  ];
  return [
    { heading: 'Subgroups', parts: subgroups.length > 0 ? ofSubgroups() : [] },
    { heading: 'Sites', parts: sites.length > 0 ? ofSites() : [] },
  ];
}

function externalParts({ external, validation, data }: Study): string[] {
  if (!external) return [];
  const isBinary = data.classes.length === 2;
  const notes = isBinary
    ? [
        `The external predictive values are for a prevalence of ${percent(external.prevalence)}, ${prevalenceSource(external)}.`,
      ]
    : [];
  return [
    paragraph(
      `The final model was scored, unchanged, on ${plural(external.predictions.rowCount, 'row')} from elsewhere.`,
    ),
    warningList(external.warnings),
    table({ ...metricsSheet({ External: external, Internal: validation }), notes }),
    ...(isBinary ? [twoByTwo(external, classNames(data))] : classSheets(external)).map((sheet) => table(sheet)),
    hasCurves(external)
      ? sideBySide([
          captioned(rocPlot(isBinary ? { External: external } : external), 'ROC in the external patients.'),
          captioned(
            calibrationPlot(isBinary ? { External: external } : external),
            'Calibration in the external patients.',
          ),
        ])
      : '',
  ];
}

/** The comparisons, and those of the subgroups, the sites and the external patients that the study has. */
export function comparisonSections(study: Study): Section[] {
  return [
    comparisonSection(study),
    ...partSections(study),
    { heading: 'External validation', parts: externalParts(study) },
  ];
}
