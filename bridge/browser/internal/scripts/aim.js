// Where to put the mouse so that it lands on an element and on nothing else.

import { label } from "./describe.js";
import { closest, elementAt, Failure, holds, isFrame } from "./nodes.js";
import { controlAround } from "./roles.js";
import { overlap, viewport } from "./sight.js";

/** @typedef {{x: number, y: number}} Point */

// Longer than any animation that is waited for, which on a busy machine also starts late.
const MOTION_MS = 2500;

const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];

/**
 * Whether a click on hit works element, and no other control.
 * @param {Element} element
 * @param {Element | null} hit
 */
export function reaches(element, hit) {
  if (!hit || isFrame(hit)) return false;
  const control = controlAround(hit);
  return control === controlAround(element) && (control !== null || holds(element, hit));
}

/**
 * The boxes in which a click may work an element: its own, and those of its labels.
 * @param {Element} element
 */
function boxesOf(element) {
  const labels = element instanceof HTMLInputElement ? (element.labels ?? []) : [];
  const parts = getComputedStyle(element).display === "contents" ? element.querySelectorAll(":scope > *") : [];
  return [element, ...labels, ...parts].flatMap((e) => [...e.getClientRects()].slice(0, 4)).filter((box) => box.width > 1 && box.height > 1);
}

/**
 * Looks for a free spot without scrolling.
 * @param {Element} element
 * @returns {{point?: Point, cover?: Element}}
 */
export function freeSpot(element) {
  let cover;
  for (const box of boxesOf(element)) {
    const { left, top, right, bottom } = overlap(box, viewport());
    if (right - left < 1 || bottom - top < 1) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: left + (right - left) * across, y: top + (bottom - top) * down };
      const hit = elementAt(point.x, point.y);
      if (reaches(element, hit)) return { point };
      cover ??= hit ?? undefined;
    }
  }
  return { cover };
}

/**
 * Whether an element is still drawn, but no longer at a point.
 * @param {Element} element
 * @param {Point} point
 */
export function movedFrom(element, { x, y }) {
  const boxes = boxesOf(element);
  return boxes.length > 0 && boxes.every(({ left, top, right, bottom }) => x < left || x > right || y < top || y > bottom);
}

/** @param {Element} cover */
function coveredBy(cover) {
  const layer = closest(cover, (e) => e.matches('dialog, [role="dialog"], [role="alertdialog"]')) ?? cover;
  return new Failure("covered", `${label(layer)} lies over the element. Close or move that first, then try again.`);
}

/** @param {Element} element */
export function mustBeDrawn(element) {
  if (boxesOf(element).length && getComputedStyle(element).visibility === "visible") return;
  throw new Failure("not_found", `${label(element)} is in the page but not shown. Open or hover over what holds it, then try again.`);
}

/**
 * Waits until an element that is sliding in has come to rest.
 * @param {Element} element
 */
export async function atRest(element) {
  const moving = document.getAnimations().filter(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && !effect.pseudoElement && effect.target;
    const moves = target && effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => /transform|translate|scale|top|left|right|bottom|height|margin/i.test(key)));
    return moves && playState === "running" && Number(effect.getComputedTiming().endTime) < 2000 && holds(target, element);
  });
  if (moving.length) await Promise.race([Promise.allSettled(moving.map((a) => a.finished)), new Promise((done) => setTimeout(done, MOTION_MS))]);
}

/**
 * Scrolls an element into view if need be, and returns a point on it.
 * @param {Element} element
 * @returns {Promise<Point>}
 */
export async function aim(element) {
  await atRest(element);
  mustBeDrawn(element);
  let spot = freeSpot(element);
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (spot.point) break;
    element.scrollIntoView({ block, inline: "center", behavior: "instant" });
    spot = freeSpot(element);
  }
  if (spot.point) return spot.point;
  if (spot.cover) throw coveredBy(spot.cover);
  throw new Failure("not_found", `${label(element)} cannot be scrolled into view. Open what holds it, then try again.`);
}

/**
 * Where a frame's content lies in this document.
 * @param {Element} frame
 */
export function frameOrigin(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / (/** @type {HTMLElement} */ (frame).offsetWidth || 1) || 1;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/**
 * Turns a point inside a frame into one in this document, and makes sure that nothing lies over it.
 * @param {Element} frame
 * @param {Point} inner
 * @returns {Point}
 */
export function aimThrough(frame, inner) {
  const outer = () => {
    const { x, y, scale } = frameOrigin(frame);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  const hit = () => elementAt(outer().x, outer().y);
  if (hit() !== frame) frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (hit() !== frame) scrollBy({ left: outer().x - innerWidth / 2, top: outer().y - innerHeight / 2, behavior: "instant" });
  if (hit() !== frame) throw coveredBy(hit() ?? document.documentElement);
  return outer();
}

/**
 * Where a drag ends. Never on a frame, whose site would get what is dropped.
 * @param {Element} goal
 * @param {Point} [given]
 * @returns {Point}
 */
export function dropPoint(goal, given) {
  if (!given) goal.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const box = goal.getBoundingClientRect();
  const point = given ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const hit = elementAt(point.x, point.y);
  if (!hit || isFrame(hit)) throw coveredBy(hit ?? document.documentElement);
  return point;
}
