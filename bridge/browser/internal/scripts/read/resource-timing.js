// The requests that the page made before a capture began, as far as the Resource Timing API remembers them.

/**
 * CDP's resource type for each initiator type.
 * @type {Record<string, string>}
 */
const RESOURCE_TYPES = {
  audio: "Media",
  beacon: "Ping",
  fetch: "Fetch",
  iframe: "Document",
  image: "Image",
  img: "Image",
  link: "Stylesheet",
  navigation: "Document",
  script: "Script",
  video: "Media",
  xmlhttprequest: "XHR",
};

/** Resource Timing keeps no HTTP method. These types can have any; all others are always GET. */
const ANY_METHOD = /Document|XHR|Fetch|Ping/;

export function pastRequests() {
  const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  const requests = /** @type {PerformanceResourceTiming[]} */ (entries).filter(({ name }) => name.startsWith("http"));
  return requests.map(({ name, initiatorType, responseStatus }) => {
    const type = RESOURCE_TYPES[initiatorType] ?? "Other";
    return { url: name, type, status: responseStatus, method: ANY_METHOD.test(type) ? "" : "GET" };
  });
}
