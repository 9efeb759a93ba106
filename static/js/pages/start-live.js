// What every page with a stream has.

import { Connection } from "../connection.js";
import { all, find } from "../dom.js";
import { clockAhead, runCountdowns } from "../live/countdowns.js";
import { showConnection } from "../live/indicator.js";
import { followStream, onMessage } from "../live/stream.js";
import { keepPage } from "../page-cache.js";
import { arm } from "../presses.js";
import { startPage } from "./start.js";

/** @import { Page } from "./start.js" */

export function startLivePage() {
  let isKept = false;
  // First, since its copy must hold nothing that a script has added.
  keepPage({
    clockAhead,
    onKept(kept) {
      isKept = kept;
    },
  });
  const connection = new Connection({
    keptAt: Number(document.documentElement.dataset.heard ?? 0),
  });
  followStream(connection);
  const page = startPage(connection, () => isKept);
  showConnection(connection);
  runCountdowns();
  guardAgainstLeaving(page);
  return page;
}

/** @param {Page} page */
function guardAgainstLeaving({ queue, isKept }) {
  /** @param {BeforeUnloadEvent} event */
  function warn(event) {
    if (!queue.isStalled || (isKept() && !queue.unstored)) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  }
  if (find("#tap")) {
    // So that pulling down does not reload.
    for (const { style } of [document.documentElement, document.body])
      style.overscrollBehaviorY = "none";
    addEventListener("beforeunload", warn);
  }
  onMessage("barred", () => {
    removeEventListener("beforeunload", warn);
    location.reload();
  });
}

/**
 * For drawing that measures the page. It is done once, just before the page is next painted.
 * @param {() => void} draw
 * @returns {() => void}
 */
export function beforePaint(draw) {
  let isDue = false;
  /** @type {Map<string, number> | null} */
  let places = null;

  /** A question or a button that is new, or has moved, waits a moment. */
  function armMoved() {
    const before = places;
    places = new Map();
    for (const each of all("[data-arms]")) {
      places.set(each.id, (find(".answers", each) ?? each).offsetTop);
      if (before && before.get(each.id) !== places.get(each.id)) arm(each);
    }
  }
  function drawSoon() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
      armMoved();
    });
  }
  addEventListener("resize", () => {
    // Everything moves then, and by the user's own doing.
    places = null;
    drawSoon();
  });
  return drawSoon;
}
