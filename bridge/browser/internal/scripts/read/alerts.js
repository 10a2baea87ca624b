// The messages by which a page tells how an action went: alerts, notices and the errors of fields.

import { isControl, roleOf } from "../aria/roles.js";
import { contains, descendantCount, outermost, queryDeep, rootOf } from "../dom/tree.js";

const ALERT_LIMIT = 10;
/** An element that holds more than this is a part of the page in a certain state, and no message. */
const ALERT_SIZE_LIMIT = 40;

const BY_ARIA = '[role="alert"], [role="alertdialog"], [role="status"], [aria-invalid="true"]';
/** Most applications mark a message only by a class. */
const BY_CLASS =
  '[class*="error" i], [class*="alert" i], [class*="flash"], [class*="notice"], [class*="invalid"], [class*="toast"], ' +
  ".messagelist, .messages > :is(.success, .warning), .message:is(.negative, .positive, .warning, .success), .text-danger";

/** @param {Element} element */
function isMessage(element) {
  if (descendantCount(element) >= ALERT_SIZE_LIMIT || !element.checkVisibility() || element.closest("pre, code")) {
    return false;
  }
  const isField = element.matches("input, select, textarea");
  return isField || element.matches(BY_ARIA) || (!isControl(roleOf(element)) && Boolean(element.textContent?.trim()));
}

/**
 * The elements that say what is wrong with a field: WAI-ARIA #aria-errormessage and #aria-describedby.
 * @param {Element} field
 */
function explanationsOf(field) {
  const ids = field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby") ?? "";
  return ids.split(/\s+/).flatMap((id) => rootOf(field).getElementById(id) ?? []);
}

/**
 * The first few messages in some parts of the page.
 * @param {Element[]} areas
 */
export function alertsIn(areas) {
  const marked = queryDeep(`${BY_ARIA}, ${BY_CLASS}`).filter((element) => areas.some((area) => contains(area, element)));
  const messages = marked.filter(isMessage).flatMap((message) => {
    return message.getAttribute("aria-invalid") === "true" ? [message, ...explanationsOf(message)] : [message];
  });
  return outermost([...new Set(messages)]).slice(0, ALERT_LIMIT);
}
