// The commands that open, list, search and read tabs.
/** @import { Choice } from "../entries.js" */
/** @import { Intent } from "../intents.js" */
/** @import { Turn } from "../turn.js" */
import { keepTable } from "../documents.js";
import { Failure } from "../failures.js";
import { say } from "../language.js";
import { sharedWords, wordsOf } from "./text.js";

const MOST_LINES = 10;

/** @typedef {{ tabId: number, url: string, title: string, matchedSnippets?: string[] }} Tab */

/**
 * @param {Turn} turn
 * @param {string} url
 */
export async function open(turn, url) {
  const page = await turn.need("chrome_navigate", { url });
  if (turn.isInPanel && !page.download) {
    // The side panel works in the tab beside it, and a new tab stays behind while the user types.
    await turn.need("chrome_switch_tab", { tabId: page.tabId });
  }
  turn.say(page.download ? say("That address is a download, and it has begun.") : say("Opened “{name}”.", { name: page.title || url }));
}

/**
 * Lists the tabs. Picking one carries an intent out there.
 * @param {Turn} turn
 * @param {string} heading
 * @param {Intent} intent
 */
export async function offerTabs(turn, heading, intent) {
  /** @type {{ windows: { tabs: Tab[] }[] }[]} */
  const parts = await turn.needAll("get_windows_and_tabs", {});
  const tabs = parts.flatMap(({ windows }) => windows).flatMap((window) => window.tabs);
  const pages = tabs.filter(({ url }) => url.startsWith("http"));
  if (pages.length === 0) {
    return turn.say(say("No web page is open. Open one first, as in “open Wikipedia”."));
  }
  turn.say(heading);
  const choices = pages.map(({ tabId, url, title }) => ({ label: title || url, detail: url, intent: { ...intent, tabId } }));
  return turn.show({ type: "choices", choices });
}

/**
 * Makes a link to a tab that a search found, with its passages.
 * @param {Tab} tab
 * @returns {Choice}
 */
export function sourceOf({ tabId, url, title, matchedSnippets = [] }) {
  const quotes = matchedSnippets.filter((snippet) => snippet !== title).slice(0, 2);
  return { label: title || url, url, quotes, intent: { do: "show", url, tabId } };
}

/**
 * @param {Turn} turn
 * @param {string} query
 */
export async function searchTabs(turn, query) {
  /** @type {{ matchedTabs: Tab[], note?: string }} */
  const { matchedTabs, note } = await turn.need("search_tabs_content", { query });
  if (matchedTabs.length === 0) {
    turn.say(say("None of the tabs that I may read says anything about that."));
  } else {
    turn.say(say("This is what your tabs say about it, the best match first:"));
    turn.show({ type: "choices", choices: matchedTabs.map(sourceOf) });
  }
  if (note) {
    turn.show({ type: "note", text: note });
  }
}

/**
 * Brings the chat's tab to the front, or opens its address again if it has closed.
 * @param {Turn} turn
 * @param {string} url
 */
export async function showTab(turn, url) {
  const outcome = await turn.call("chrome_switch_tab", turn.tab);
  if (outcome.code === "no_such_tab") {
    await open(turn, url);
  } else if (outcome.failed) {
    throw new Failure(outcome);
  }
}

/**
 * @param {Turn} turn
 * @param {string} [url]
 */
export async function readPage(turn, url) {
  const page = await turn.need("chrome_get_web_content", url ? { url, background: true } : turn.tab);
  const name = page.title || page.url;
  if (!page.textContent) {
    return turn.say(say("“{name}” has no text.", { name }));
  }
  turn.say(page.nextCursor ? say("“{name}” is long, and begins:", { name }) : say("“{name}” says:", { name }));
  return turn.show({ type: "excerpt", text: page.textContent });
}

/** @param {Turn} turn */
export async function readTable(turn) {
  const first = await turn.need("chrome_read_table", turn.tab);
  const name = await keepTable(turn, first);
  turn.say(say("Kept the table as {name}, for questions and for Python. Rows: {count}.", { name, count: first.totalRows }));
  if (first.note) {
    turn.show({ type: "note", text: first.note });
  }
}

/**
 * Shows the lines of the page that have to do with a query.
 * @param {Turn} turn
 * @param {string} query
 */
export async function searchPage(turn, query) {
  const parts = await turn.needAll("chrome_get_web_content", turn.tab);
  const queryWords = wordsOf(query);
  const lines = parts.map(({ textContent }) => textContent).join("").split("\n");
  const scores = lines.map((line) => sharedWords(line, queryWords));
  const best = scores.reduce((highest, score) => Math.max(highest, score), 1);
  const found = lines.filter((_, index) => scores[index] === best).slice(0, MOST_LINES);
  if (found.length === 0) {
    return turn.say(say("I found nothing about that on this page."));
  }
  turn.say(say("“{name}” says:", { name: parts[0].title || parts[0].url }));
  return turn.show({ type: "excerpt", text: found.join("\n\n") });
}

/**
 * Goes on in a tab that the user has picked. The side panel works in the tab beside it, so there it comes to the front.
 * @param {Turn} turn
 */
export async function useTab(turn) {
  if (turn.isInPanel) {
    await turn.need("chrome_switch_tab", turn.tab);
  }
  turn.say(say("I will read, click and type in that tab."));
}
