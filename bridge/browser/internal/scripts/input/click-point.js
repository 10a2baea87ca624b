// Where to put the mouse so that it lands on an element and on nothing else.

import { Failure } from "../dom/failure.js";
import { centreOf, frameContentOrigin, intersect, viewportRect } from "../dom/geometry.js";
import { closestMatch, contains, elementAt, isFrame } from "../dom/tree.js";
import { nextTask } from "../dom/waits.js";
import { widgetOf } from "../dom/widgets.js";
import { previewOf } from "../read/describe.js";
import { requireVisible } from "./actionability.js";
import { clickableBoxes, hitsTarget } from "./hit-test.js";

/** @typedef {import("../dom/geometry.js").Point} Point */

/** An animation that lasts longer than this is not waited for. */
const LONGEST_ANIMATION_MS = 2000;
/** The wait is longer than the longest animation, because on a busy machine an animation starts late. */
const ANIMATION_TIMEOUT_MS = 2500;
const MOVING_PROPERTY = /transform|translate|scale|top|left|right|bottom|height|margin/i;

/** The points of a box that are tried, in order, as fractions of its width and height. */
const CANDIDATE_POINTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];

/**
 * Several alignments are tried, since a sticky header or footer may cover the element in one of them.
 * @type {ScrollLogicalPosition[]}
 */
const SCROLL_ALIGNMENTS = ["center", "end", "start"];

/**
 * Looks, without scrolling, for a point at which a click operates an element. If there is none, it tells what is in
 * the way.
 * @param {Element} element
 * @returns {{point?: Point, cover?: Element}}
 */
export function findClickPoint(element) {
  let cover;
  for (const box of clickableBoxes(element)) {
    const { left, top, right, bottom } = intersect(box, viewportRect());
    if (right - left < 1 || bottom - top < 1) {
      continue;
    }
    for (const [across, down] of CANDIDATE_POINTS) {
      const point = { x: left + (right - left) * across, y: top + (bottom - top) * down };
      const hit = elementAt(point.x, point.y);
      if (hitsTarget(element, hit)) {
        return { point };
      }
      cover ??= hit ?? undefined;
    }
  }
  return { cover };
}

/** @param {Element | null} hit what lies over the element */
function coveredFailure(hit) {
  const dialog = closestMatch(hit, 'dialog, [role="dialog"], [role="alertdialog"]');
  const cover = previewOf(dialog ?? hit ?? document.documentElement);
  return new Failure("covered", `${cover} lies over the element. Close or move that first, then try again.`);
}

/**
 * Whether an animation is a short one that is moving an element now, or the list that a dropdown holds.
 * @param {Animation} animation
 * @param {Element} element
 */
function isMoving({ effect, playState }, element) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target) {
    return false;
  }
  const properties = effect.getKeyframes().flatMap((keyframe) => Object.keys(keyframe));
  return (
    properties.some((property) => MOVING_PROPERTY.test(property)) &&
    Number(effect.getComputedTiming().endTime) < LONGEST_ANIMATION_MS &&
    (contains(effect.target, element) || (contains(element, effect.target) && widgetOf(element) === "dropdown"))
  );
}

/**
 * Waits until an element that is sliding in has stopped.
 * @param {Element} element
 */
export async function waitUntilStable(element) {
  const animations = document.getAnimations().filter((animation) => isMoving(animation, element));
  if (animations.length) {
    const finished = Promise.allSettled(animations.map((animation) => animation.finished));
    const timeout = new Promise((resolve) => setTimeout(resolve, ANIMATION_TIMEOUT_MS));
    await Promise.race([finished, timeout]);
    await nextTask(); // The page's own listeners for the animation's end run first.
  }
}

/**
 * Scrolls an element into view if need be, and returns a point at which a click operates it.
 * @param {Element} element
 * @returns {Promise<Point>}
 */
export async function scrollToClickPoint(element) {
  await waitUntilStable(element);
  requireVisible(element);
  let found = findClickPoint(element);
  for (const block of SCROLL_ALIGNMENTS) {
    if (found.point) {
      break;
    }
    element.scrollIntoView({ block, inline: "center", behavior: "instant" });
    found = findClickPoint(element);
  }
  if (found.point) {
    return found.point;
  }
  if (found.cover) {
    throw coveredFailure(found.cover);
  }
  const advice = "Open what holds it, then try again.";
  throw new Failure("not_found", `${previewOf(element)} cannot be scrolled into view. ${advice}`);
}

/**
 * Turns a point inside a frame into one in this document. It scrolls if need be, and fails if the point is covered.
 * @param {Element} frame
 * @param {Point} inner
 * @returns {Point}
 */
export function pointThroughFrame(frame, inner) {
  function measure() {
    const { x, y, scale } = frameContentOrigin(frame);
    const point = { x: x + inner.x * scale, y: y + inner.y * scale };
    return { point, hit: elementAt(point.x, point.y) };
  }

  let found = measure();
  if (found.hit !== frame) {
    frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    found = measure();
  }
  if (found.hit !== frame) {
    // The frame may be larger than the viewport, so the point itself is brought to the middle.
    scrollBy({ left: found.point.x - innerWidth / 2, top: found.point.y - innerHeight / 2, behavior: "instant" });
    found = measure();
  }
  if (found.hit !== frame) {
    throw coveredFailure(found.hit);
  }
  return found.point;
}

/**
 * Returns the point at which a drag ends. It is never on a frame, whose site would get what is dropped.
 * @param {Element} target
 * @param {Point} [given] the point that the call named, if any
 * @returns {Point}
 */
export function scrollToDropPoint(target, given) {
  if (!given) {
    target.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
  const point = given ?? centreOf(target.getBoundingClientRect());
  const hit = elementAt(point.x, point.y);
  if (!hit || isFrame(hit)) {
    throw coveredFailure(hit);
  }
  return point;
}
