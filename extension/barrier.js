// While the debugger is away from a tab, no request can be held for the app. A barrier fails the tab's writes instead.

const rules = chrome.declarativeNetRequest;

/** @param {number} tabId it serves as the rule's id too */
export function raiseBarrier(tabId) {
  const condition = {
    tabIds: [tabId],
    excludedRequestMethods: ["get", "head", "options"],
    resourceTypes: ["main_frame", "sub_frame", "xmlhttprequest", "ping", "other"],
  };
  const rule = /** @type {chrome.declarativeNetRequest.Rule} */ ({ id: tabId, action: { type: "block" }, condition });
  return rules.updateSessionRules({ removeRuleIds: [tabId], addRules: [rule] });
}

/** @param {number} tabId */
export function liftBarrier(tabId) {
  return rules.updateSessionRules({ removeRuleIds: [tabId] });
}

/** Lifts the barriers of a worker that the browser has stopped. */
export async function liftAllBarriers() {
  const left = await rules.getSessionRules();
  await rules.updateSessionRules({ removeRuleIds: left.map(({ id }) => id) });
}
