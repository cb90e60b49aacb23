// dom.ts for a browser, where the page's own document saves bundling linkedom.
import { DxError } from '../core/errors.js';

/** A document to make elements with. */
export function drawingDocument(): Document {
  if (globalThis.document) return document;
  throw new DxError(
    'NO_DOCUMENT',
    'A figure needs a document, and a Web Worker has none. Draw it in the page, or bundle the worker with the export condition "worker".',
  );
}

/** What is inside an element, as XML. `innerHTML` would write entities such as &nbsp;, which an SVG file lacks. */
export function innerMarkup(element: Element): string {
  return new XMLSerializer().serializeToString(element).replace(/^<[^>]*>|<\/[^>]*>$/g, '');
}
