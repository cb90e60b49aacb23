import { dot, line, rectY } from '@observablehq/plot';
import { extent } from '../core/arrays.js';
import { formatNumber } from '../core/display.js';
import { aString, checkOption, listOf, type Rule } from '../core/options.js';
import type { DistributionFit, Ranking } from '../distributions/fit-distribution.js';
import { type HydrophilicityProfileOptions, hydrophilicityProfile } from '../steps/encode/hydrophilicity-profile.js';
import { aScale } from '../steps/encode/hydrophilicity-scales.js';
import { checkFigureOptions, drawFigure, type Figure, type FigureOptions } from './figure.js';
import { BLUE, countAxis, curve, downsample, GUIDE, labelText, seriesStroke } from './style.js';

/** Options of the figures of a fitted distribution. */
export interface FitPlotOptions extends FigureOptions {
  /** The variable's name and unit. */
  label?: string;
}

const CURVE_POINTS = 200;
const aFit = (): Rule => ({
  allowed: 'a result of fitDistribution',
  test: (value) => typeof (value as DistributionFit)?.qq === 'function',
});

/** The sorted values against a fitted distribution's quantiles. */
export function qqPlot(fit: DistributionFit, options: FitPlotOptions = {}): Figure {
  checkOption('qqPlot', 'fit', fit, aFit());
  const { label = 'value' } = checkFigureOptions('qqPlot', options, { label: aString() });
  const { theoretical, observed } = fit.qq();
  const domain = extent([...extent(theoretical), ...extent(observed)]);
  const axis = { domain, ticks: 5, tickFormat: formatNumber };
  return drawFigure(
    {
      name: 'Q-Q plot',
      width: 400,
      height: 380,
      marginLeft: 72,
      inset: 6,
      x: { ...axis, label: `Quantile of the fitted ${fit.family} distribution` },
      y: { ...axis, label: `Observed ${labelText(label)}` },
      marks: [
        line(
          domain.map((end) => [end, end]),
          GUIDE,
        ),
        dot(downsample(Array.from(theoretical, (x, i) => [x, observed[i]])), { r: 2.5, stroke: BLUE, strokeWidth: 1 }),
      ],
    },
    options,
  );
}

/** Fitted densities over a histogram of the values. Of a ranking, it shows the best three. */
export function fittedCurvePlot(
  source: DistributionFit | readonly DistributionFit[] | Ranking,
  options: FitPlotOptions = {},
): Figure {
  const fits = (source as Ranking)?.fits?.slice(0, 3) ?? ([source].flat() as DistributionFit[]);
  checkOption('fittedCurvePlot', 'fits', fits, listOf(aFit(), 1));
  const { label = 'Value' } = checkFigureOptions('fittedCurvePlot', options, { label: aString() });
  const { observed } = fits[0].qq();
  const [least, greatest] = extent(observed);
  const count = Math.min(40, Math.ceil(2 * Math.cbrt(observed.length)));
  const width = (greatest - least) / count || 1;
  const bars = new Float64Array(count);
  for (const value of observed)
    bars[Math.min(count - 1, Math.floor((value - least) / width))] += 1 / (observed.length * width);
  const x = new Float64Array(CURVE_POINTS).map((_, i) => least + ((i + 0.5) * count * width) / CURVE_POINTS);
  const ceiling = 1.5 * extent(bars)[1];
  return drawFigure(
    {
      name: 'Fitted distributions',
      marginLeft: 72,
      x: { label: labelText(label, 48), ticks: 5, tickFormat: formatNumber },
      y: { label: 'Density', ticks: 5, tickFormat: formatNumber },
      marks: [
        rectY(bars, {
          x1: (_, i) => least + i * width,
          x2: (_, i) => least + (i + 1) * width,
          y: (height) => height,
          fill: '#ddd',
          inset: 0.5,
        }),
        ...fits.map((fit, i) =>
          curve(
            x,
            fit.pdf(x).map((density) => (density > ceiling ? NaN : density)),
            seriesStroke(i),
          ),
        ),
      ],
      key: fits.map(({ family, aic }, i) => ({ label: `${family}, AIC ${aic.toFixed(1)}`, ...seriesStroke(i) })),
    },
    options,
  );
}

/** The hydrophilicity along a sequence, or along several by name. */
export function hydrophilicityPlot(
  sequences: string | Readonly<Record<string, string>>,
  options: FigureOptions & Pick<HydrophilicityProfileOptions, 'scale'> = {},
): Figure {
  const { scale } = checkFigureOptions('hydrophilicityPlot', options, { scale: aScale() });
  const named = Object.entries(sequences instanceof Object ? sequences : { '': sequences });
  const profiles = named.map(([, sequence]) => hydrophilicityProfile(sequence, { scale }));
  return drawFigure(
    {
      name: 'Hydrophilicity profile',
      width: 720,
      height: 240,
      x: countAxis('Residue position', extent(profiles.map(({ length }) => length))[1]),
      y: {
        label: `${scale === 'kyteDoolittle' ? 'Hydropathy' : 'Hydrophilicity'} (0 to 1)`,
        domain: [0, 1],
        ticks: 5,
        grid: true,
      },
      marks: profiles.map((profile, i) =>
        curve(
          profile.map((_, at) => at + 1),
          profile,
          { ...seriesStroke(i), strokeWidth: 1.5 },
        ),
      ),
      key: named.length > 1 ? named.map(([label], i) => ({ label, ...seriesStroke(i) })) : [],
    },
    options,
  );
}
