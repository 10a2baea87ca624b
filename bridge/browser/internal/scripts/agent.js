// What Go can ask of a document. All of this runs in an isolated world, out of the page's reach.

import { aim, aimThrough, atRest, dropPoint, frameOrigin, freeSpot } from "./aim.js";
import { contentOf } from "./content.js";
import { describe } from "./describe.js";
import { edition, untilEdited } from "./edits.js";
import { checkField, focusOn, mustBeEnabled, mustBeWritable, readyField } from "./fields.js";
import { abortSend, addPiece, dropBlob, giveFile, readPiece, send } from "./files.js";
import { find, matches } from "./find.js";
import { extractAll, extractOne } from "./extract.js";
import { locatorsFor, matchTarget } from "./locators.js";
import { capped, tidy } from "./names.js";
import { adoptRoot, elementAt, elementIfThere, elementOf, Failure, focusedElement, holds, idOf, isFrame, isSmallPage, markProbed, mayHideRoot, outermost, queryDeep, unprobedHosts } from "./nodes.js";
import { Outline, render } from "./outline.js";
import { cancelPick, pick } from "./picker.js";
import { startRecording, stopRecording } from "./recorder.js";
import { controlAround, secretFieldsNow, setSecretWords } from "./roles.js";
import { pastRequests } from "./timing.js";
import { drawnAnew, nextChange, nextTask, scrollAround, showsText } from "./waits.js";
import { afterReleases, inputOver, startWitness, witnessAlso, witnessReport } from "./witness.js";

/** @typedef {import("./aim.js").Point} Point */

/**
 * An element as the user was shown it.
 * @typedef {object} Bound
 * @property {number} id
 * @property {string} print
 * @property {string} [url] the address, if that must not have changed either
 * @property {Point} [point] if the call named the element by a point
 */

/** @param {ReturnType<typeof describe>} info */
const printOf = (info) => JSON.stringify([info.role, info.name, info.text, info.type, info.secret, info.submitter, info.destination]);

/** @param {Bound} bound */
function unchanged({ id, print, url, point }) {
  const element = elementOf(id);
  if (printOf(describe(element)) !== print || (url && url !== location.href) || (point && elementAt(point.x, point.y) !== element)) {
    throw new Failure("page_changed", "the element is no longer the one that was approved, so nothing was done. Read the page again.");
  }
  return element;
}

/** Input that comes before a new document has been drawn can be dropped. */
const firstDrawn = performance.getEntriesByType("paint").length ? Promise.resolve() : drawnAnew();

/** @type {Element[]} */
let suspects = [];

/**
 * Has Go look for closed shadow roots on these elements, and then repeat the call.
 * @param {Element[]} hosts
 */
function probe(hosts) {
  suspects = hosts;
  if (hosts.length) throw new Failure("probe", "");
}

/** @param {number} [id] */
const elementOrPage = (id) => (id ? elementOf(id) : document.documentElement);

function state() {
  const page = document.scrollingElement ?? document.documentElement;
  return {
    url: location.href,
    origin: self.origin,
    title: capped(tidy(document.title), 300),
    viewport: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    width: Math.max(page?.scrollWidth ?? 0, innerWidth),
    height: Math.max(page?.scrollHeight ?? 0, innerHeight),
    pixelRatio: devicePixelRatio,
  };
}

const methods = {
  state,

  /** @param {{id?: number, selector?: string, controlsOnly: boolean, ifSmall?: boolean}} request */
  outline({ id, selector, controlsOnly, ifSmall }, probed = false) {
    if (ifSmall && !isSmallPage()) return null;
    if (!probed) probe(unprobedHosts());
    const outline = new Outline();
    const roots = selector ? outermost(matches(selector)) : [elementOrPage(id)];
    return { lines: render(roots.flatMap((root) => outline.of(root)), controlsOnly), hidden: outline.hidden, state: state() };
  },

  /** @param {{id?: number, html: boolean}} request */
  content({ id, html }, probed = false) {
    if (!probed) probe(unprobedHosts());
    return contentOf(id ? elementOf(id) : (document.body ?? document.documentElement), html);
  },

  /** @param {{most: number}} request */
  searchable({ most }, probed = false) {
    // Asking about every element that could have a closed root would take longer than reading the page.
    if (!probed) probe(queryDeep("*").filter((element) => element.localName.includes("-") && mayHideRoot(element)));
    const { text } = contentOf(document.body ?? document.documentElement, false);
    return { text: text.slice(0, most).toWellFormed(), cut: text.length > most, edition: edition() };
  },

  untilEdited,

  /** @param {import("./find.js").Query} query */
  async find(query, probed = false) {
    const { element, count } = find(query);
    if (!probed) probe(element ? [element].filter(mayHideRoot) : unprobedHosts());
    if (!element) return null;
    if (query.purpose === "press") await atRest(element); // off the screen, it has no text to be known by
    const info = describe(element);
    const clear = query.purpose === "press" && !!freeSpot(element).point;
    return { ...info, print: printOf(info), url: location.href, count, clear, holdsFocus: holds(element, focusedElement()) };
  },

  /** @param {import("./locators.js").Search} search */
  matchTarget(search, probed = false) {
    if (!probed) probe(unprobedHosts());
    return matchTarget(search);
  },

  /** @param {{id: number}} target */
  locatorsFor: ({ id }) => locatorsFor(elementOf(id)),

  /** @param {{binding: string, sign: string}} request */
  record(request, probed = false) {
    startRecording(request);
    if (!probed) probe(unprobedHosts());
  },

  /** @param {{id: number, x: number, y: number}} request */
  async scrollAt({ id, x, y }) {
    startWitness(null, false);
    (id ? elementOf(id) : window).scrollTo({ left: x, top: y, behavior: "instant" });
    await drawnAnew();
  },

  frames: () => queryDeep("iframe, frame").map(idOf),

  /** @param {{id: number}} frame */
  frameOrigin: ({ id }) => frameOrigin(elementOf(id)),

  /** @param {{id: number, point: Point}} request */
  aimThrough: ({ id, point }) => aimThrough(elementOf(id), point),

  /** @param {{bound: Bound, press: boolean, divert: boolean}} request */
  async aim({ bound, press, divert }) {
    await firstDrawn;
    const element = unchanged(bound);
    if (press) mustBeEnabled(controlAround(element) ?? element);
    const point = bound.point ?? (await aim(element));
    const started = startWitness(element, press);
    if (divert) started.divertNewTab(element);
    return point;
  },

  /** @param {{bound: Bound}} request */
  dropPoint: ({ bound }) => dropPoint(unchanged({ ...bound, point: undefined }), bound.point),

  /** @param {{bound: Bound, move: boolean, types: boolean}} request */
  async focus({ bound, move, types }) {
    await firstDrawn;
    const element = unchanged(bound);
    if (types) mustBeWritable(element);
    if (move) focusOn(element);
    else if (focusedElement() !== element) throw new Failure("page_changed", "the focus has moved, so no key was sent. Read the page again.");
    startWitness(element, false);
    return idOf(focusedElement());
  },

  /** @param {{id: number, anywhere: boolean}} target */
  hasFocus: ({ id, anywhere }) => (anywhere ? !isFrame(focusedElement()) : idOf(focusedElement()) === id),

  /** @param {{bound: Bound, value: string}} request */
  async ready({ bound, value }) {
    await firstDrawn;
    const field = unchanged(bound);
    startWitness(field, false);
    return readyField(field, value);
  },

  /** @param {{bound: Bound, file: import("./files.js").FileRef, add: boolean}} request */
  giveFile({ bound, file, add }) {
    const element = unchanged(bound);
    startWitness(element, false);
    return giveFile(element, file, add);
  },

  /** @param {{id: number}} target */
  async reveal({ id }) {
    elementOf(id).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    await drawnAnew();
  },

  /** @param {{id: number, dx: number, dy: number}} request */
  scroll({ id, dx, dy }) {
    startWitness(null, false);
    return scrollAround(id ? elementOf(id) : elementAt(innerWidth / 2, innerHeight / 2), dx, dy);
  },

  /**
   * A menu that opens by style alone changes nothing that an observer sees.
   * @param {{id: number}} target
   */
  async hovered({ id }) {
    await drawnAnew();
    const element = elementOf(id);
    const around = element.parentElement;
    witnessAlso(around && around !== document.body && around.getElementsByTagName("*").length < 60 ? around : element);
  },

  /** @param {{text: string, others?: string[]}} request */
  showsText({ text, others = [] }, probed = false) {
    if (!probed) probe(unprobedHosts());
    return showsText([text, ...others]);
  },

  watch: () => void startWitness(null, false),

  watchScript() {
    startWitness(null, false);
    return secretFieldsNow();
  },

  /** @param {{patient: boolean, secrets?: boolean, releases?: number, check?: {id: number, value: string}}} request */
  async report({ patient, secrets, releases, check }) {
    if (releases) await afterReleases(releases);
    const field = check && elementIfThere(check.id);
    const checked = field && checkField(field, check.value);
    if (field) await nextTask(); // for what the page does on hearing of the change
    return { ...(await witnessReport(patient)), secrets: secrets ? secretFieldsNow() : undefined, checked };
  },

  inputOver,
  secrets: secretFieldsNow,
  nextChange,
  drawnAnew,
  addPiece,
  readPiece,
  dropBlob,
  send,
  abortSend,
  pick,
  cancelPick,
  pastRequests,
  stopRecording,
  extractOne,
  extractAll,
};

export const agent = {
  /**
   * @param {keyof typeof methods} name
   * @param {any} argument
   * @param {boolean} probed whether Go has just looked for closed shadow roots
   */
  async call(name, argument, probed) {
    try {
      return { value: await /** @type {Function} */ (methods[name])(argument, probed) };
    } catch (error) {
      if (error instanceof Failure) return { code: error.code, text: error.message.toWellFormed() };
      if (document.documentElement) throw error;
      await nextChange();
      return { code: "stale_ref", text: "the page is empty, as it is being replaced. Read it again." };
    }
  },
  /** @param {string} secretWords */
  setUp(secretWords) {
    setSecretWords(secretWords);
    return { first: JSON.stringify(state()), ...this };
  },
  suspects: () => markProbed(suspects),
  moreSuspects: () => markProbed(unprobedHosts()),
  adoptRoot,
  elementOf,
};
