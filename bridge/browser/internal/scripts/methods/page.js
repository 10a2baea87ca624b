// The methods that tell Go about the document as a whole, or wait for it.

import { frameContentOrigin } from "../dom/geometry.js";
import { elementOf, idOf } from "../dom/ids.js";
import { normalize, truncate } from "../dom/text.js";
import { pageScroller, queryDeep } from "../dom/tree.js";

export { nextChange, nextPaint } from "../dom/waits.js";
export { pastRequests } from "../read/resource-timing.js";
export { secretFields as secrets } from "../read/secrets.js";

export function state() {
  const scroller = pageScroller();
  return {
    url: location.href,
    origin: self.origin,
    title: truncate(normalize(document.title), 300),
    contentType: document.contentType,
    viewport: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    // A document that is being replaced has no root element.
    width: Math.max(scroller?.scrollWidth ?? 0, innerWidth),
    height: Math.max(scroller?.scrollHeight ?? 0, innerHeight),
    pixelRatio: devicePixelRatio,
  };
}

/** Returns the ids of the elements that hold frames. */
export function frames() {
  return queryDeep("iframe, frame").map(idOf);
}

/** @param {{id: number}} frame */
export function frameOrigin({ id }) {
  return frameContentOrigin(elementOf(id));
}
