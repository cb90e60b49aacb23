// Where figures are drawn on Node, Deno and edge runtimes. package.json's "imports" gives a browser dom-page.ts instead.
// The worker build leaves out linkedom's optional canvas, which bundlers cannot resolve.
import { parseHTML } from 'linkedom/worker';

/** A document to make elements with. */
export function drawingDocument(): Document {
  return parseHTML('<!doctype html><html><body></body></html>').document;
}

/** What is inside an element, as XML. */
export function innerMarkup(element: Element): string {
  return element.innerHTML;
}
