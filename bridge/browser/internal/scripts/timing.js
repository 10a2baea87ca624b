// What the page remembers of its own requests.

/** @type {Record<string, string>} */
const REQUEST_TYPES = {
  navigation: "Document", iframe: "Document", xmlhttprequest: "XHR", fetch: "Fetch", beacon: "Ping",
  script: "Script", link: "Stylesheet", img: "Image", image: "Image", video: "Media", audio: "Media",
};

/** Resource Timing keeps no method, so one is given only for the kinds that can have no other. */
export function pastRequests() {
  const entries = /** @type {PerformanceResourceTiming[]} */ (["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind)));
  return entries
    .filter(({ name }) => name.startsWith("http"))
    .map(({ name, initiatorType, responseStatus }) => {
      const type = REQUEST_TYPES[initiatorType] ?? "Other";
      return { url: name, type, status: responseStatus, method: /Document|XHR|Fetch|Ping/.test(type) ? "" : "GET" };
    });
}
