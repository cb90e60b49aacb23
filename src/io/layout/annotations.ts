// A count matrix describes each gene in a few columns beside those of the samples.
import { isMissingText, resemblesNumber } from '../../data/number-text.js';

// What featureCounts, Salmon, RSEM, GCT files and Ensembl call them.
const ANNOTATION_NAME =
  /^((gene|transcript|effective|probe)?[\W_]?(length|name|symbol|id|biotype|type|start|end|description)|chr|chrom(osome)?|seqnames?|strand|stop|width|pos(ition)?|mapinfo|(entrez|ensembl|hgnc).*)$/i;

/** The positions, after the first, of the columns that describe a line's feature and are no samples. */
export function findAnnotations(names: readonly string[], rows: readonly (readonly string[])[]): number[] {
  const isWord = (cell = ''): boolean => !isMissingText(cell) && !resemblesNumber(cell);
  const measured = rows.filter((cells) => cells.slice(1).some(resemblesNumber));
  const positions = names.map((_, position) => position).slice(1);
  const found = positions.filter(
    (position) =>
      ANNOTATION_NAME.test(names[position]) ||
      (measured.length > 1 &&
        measured.some((cells) => isWord(cells[position])) &&
        !measured.some((cells) => resemblesNumber(cells[position] ?? '')) &&
        measured.every((cells) => isWord(cells[position]) || cells[position] === '')),
  );
  return found.length < positions.length ? found : [];
}
