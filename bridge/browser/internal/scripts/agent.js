// What Go can ask of a document. All of this runs in an isolated world, out of the page's reach.

import { aim, aimThrough, atRest, dropPoint, frameOrigin, freeSpot } from "./aim.js";
import { contentOf } from "./content.js";
import { describe } from "./describe.js";
import { edition, untilEdited } from "./edits.js";
import { checkField, focusOn, mustBeEnabled, mustBeWritable, readyField } from "./fields.js";
import { abortSend, addPiece, dropBlob, giveFile, readPiece, send } from "./files.js";
import { find, matches } from "./find.js";
import { capped, tidy } from "./names.js";
import { adoptRoot, candidateHosts, elementAt, elementIfThere, elementOf, Failure, focusedElement, holds, idOf, isFrame, isSmallPage, markProbed, mayHideRoot, outermost, probe, queryDeep, unprobedHosts } from "./nodes.js";
import { Outline, render } from "./outline.js";
import { controlAround, secretFieldsNow, setSecretWords } from "./roles.js";
import { pastRequests } from "./timing.js";
import { nextPaint, nextChange, nextTask, scrollAround, showsText } from "./waits.js";
import { afterReleases, inputOver, startWitness, witnessAlso, witnessReport } from "./witness.js";

/** @typedef {import("./aim.js").Point} Point */

/**
 * An element as the user was shown it.
 * @typedef {object} Bound
 * @property {number} id
 * @property {string} fingerprint
 * @property {string} [url] the address, if that must not have changed either
 * @property {Point} [point] if the call named the element by a point
 */

/** @param {ReturnType<typeof describe>} info */
const fingerprintOf = (info) => JSON.stringify([info.role, info.name, info.text, info.type, info.secret, info.submitter, info.destination]);

/** @param {Bound} bound */
function unchanged({ id, fingerprint, url, point }) {
  const element = elementOf(id);
  if (fingerprintOf(describe(element)) !== fingerprint || (url && url !== location.href) || (point && elementAt(point.x, point.y) !== element)) {
    throw new Failure("page_changed", "the element is no longer the one that was approved, so nothing was done. Read the page again.");
  }
  return element;
}

/** Input that comes before a new document has been drawn can be dropped. */
const firstDrawn = performance.getEntriesByType("paint").length ? Promise.resolve() : nextPaint();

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
    return { ...info, fingerprint: fingerprintOf(info), url: location.href, count, clear, holdsFocus: holds(element, focusedElement()) };
  },

  /** @param {{id: number, x: number, y: number}} request */
  async scrollAt({ id, x, y }) {
    startWitness(null, false);
    (id ? elementOf(id) : window).scrollTo({ left: x, top: y, behavior: "instant" });
    await nextPaint();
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
  async prepareField({ bound, value }) {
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
    await nextPaint();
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
    await nextPaint();
    const element = elementOf(id);
    const around = element.parentElement;
    witnessAlso(around && around !== document.body && around.getElementsByTagName("*").length < 60 ? around : element);
  },

  /** @param {{text: string, others?: string[]}} request */
  showsText({ text, others = [] }, probed = false) {
    if (!probed) probe(unprobedHosts());
    return showsText([text, ...others]);
  },

  observeChanges: () => void startWitness(null, false),

  observeScript() {
    startWitness(null, false);
    return secretFieldsNow();
  },

  /** @param {{waitForTimers: boolean, secrets?: boolean, releases?: number, check?: {id: number, value: string}}} request */
  async report({ waitForTimers, secrets, releases, check }) {
    if (releases) await afterReleases(releases);
    const field = check && elementIfThere(check.id);
    const checked = field && checkField(field, check.value);
    if (field) await nextTask(); // for what the page does on hearing of the change
    return { ...(await witnessReport(waitForTimers)), secrets: secrets ? secretFieldsNow() : undefined, checked };
  },

  inputOver,
  secrets: secretFieldsNow,
  nextChange,
  nextPaint,
  addPiece,
  readPiece,
  dropBlob,
  send,
  abortSend,
  pastRequests,
};

/**
 * @param {{secretWords: string, featureOfMethod: Record<string, string>}} settings
 * @param {object[]} registry the linker's list of the modules that have run
 */
export function createAgent({ secretWords, featureOfMethod }, registry) {
  setSecretWords(secretWords);
  /** @type {Record<string, Function>} */
  const loaded = { ...methods };
  return {
    first: JSON.stringify(state()),
    /**
     * @param {string} name
     * @param {any} argument
     * @param {boolean} probed whether Go has just looked for closed shadow roots
     */
    async call(name, argument, probed) {
      if (!loaded[name] && featureOfMethod[name]) return { code: "load", text: featureOfMethod[name] };
      try {
        return { value: await loaded[name](argument, probed) };
      } catch (error) {
        if (error instanceof Failure) return { code: error.code, text: error.message.toWellFormed(), hint: error.hint };
        if (document.documentElement) throw error;
        await nextChange();
        return { code: "stale_ref", text: "the page is empty, as it is being replaced. Read it again." };
      }
    },
    moduleRegistry: () => registry,
    addMethods: (/** @type {object} */ feature) => void Object.assign(loaded, feature),
    candidateHosts,
    unprobedHosts: () => markProbed(unprobedHosts()),
    adoptRoot,
    elementOf,
  };
}
