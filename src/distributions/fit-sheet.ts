import { formatNumber, type Sheet } from '../core/display.js';
import type { Maximum, SkippedFamily } from './estimate.js';

/** A table of fits, with their Akaike weights if they were ranked, and a note for each family that was skipped. */
export function fitSheet(
  fits: readonly (Maximum & { readonly bic: number; readonly weight?: number })[],
  skipped: readonly SkippedFamily[] = [],
): Sheet {
  const rows = fits.map(({ family, params, logLik, aic, bic, weight }) => [
    family,
    Object.entries(params)
      .map(([name, value]) => `${name} ${formatNumber(value)}`)
      .join(', '),
    ...[logLik, aic, bic, ...(weight === undefined ? [] : [weight])].map((value) => value.toFixed(2)),
  ]);
  return {
    header: ['family', 'parameters', 'logLik', 'AIC', 'BIC', 'weight'].slice(0, rows[0]?.length),
    rows,
    notes: skipped.map(({ family, reason }) => `Skipped the ${family}: ${reason}.`),
  };
}
