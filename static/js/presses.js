// One press counts once: the second half of a double tap is ignored, and each press has its own key.

import { element, find, targetIn } from "./dom.js";
import { newKey } from "./random.js";
import { csrfToken } from "./taps/request.js";
import { say } from "./toast.js";

const DOUBLE_MS = 400;
const FINGER_PX = 30;
const ARMING_MS = 450;
const REPEAT_MS = 1000;
// The first half may have closed a dialog, loaded this page or raised the weapons under the finger,
// so the second could land anywhere.
const PRESSED = "button, label.cast-row, #cast [name=target]";

/** @typedef {{x: number, y: number, at: number}} Spot */

/** @type {Spot | null} */
let lastClick = null;
/** @type {(Spot & {button: Element}) | null} */
let vacated = null;
/** @type {{form: HTMLFormElement, sent: string, key: string} | null} */
let unanswered = null;
/** @type {WeakMap<Element, number>} */
const arming = new WeakMap();

export function watchPresses() {
  ignoreDoubleTaps();
  addEventListener("click", ignoreRepeats, true);
  addEventListener("submit", stamp, true);
  addEventListener("pageshow", pressAnswered);
}

/**
 * What has just appeared ignores taps for a moment, since they were meant for what was there.
 * @param {HTMLElement} appeared
 */
export function arm(appeared) {
  appeared.dataset.arming = "";
  clearTimeout(arming.get(appeared));
  arming.set(
    appeared,
    setTimeout(() => delete appeared.dataset.arming, ARMING_MS),
  );
}

/**
 * The button has been pressed, and is about to go. To press it again must not press what lay under it.
 * @param {Element} button
 */
export function guardSpotOf(button) {
  vacated = lastClick && { ...lastClick, button };
}

/** Until this, sending the same thing again is still the same press. */
export function pressAnswered() {
  unanswered = null;
}

/**
 * @param {Spot | null} earlier
 * @param {Spot} spot
 * @param {number} within
 */
function follows(earlier, { x, y, at }, within) {
  return (
    earlier && at - earlier.at < within && Math.hypot(x - earlier.x, y - earlier.y) < FINGER_PX
  );
}

/** @param {{clientX: number, clientY: number}} point */
const spotOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY, at: Date.now() });

function ignoreDoubleTaps() {
  let onButton = true;
  /** @param {MouseEvent} event */
  function ignoreSecond(event) {
    if (event.detail > 1 && onButton) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail) {
      onButton = Boolean(targetIn(event, PRESSED));
    }
  }
  addEventListener("mousedown", ignoreSecond, true);
  addEventListener("click", ignoreSecond, true);

  // Not every phone counts its taps.
  /** @type {Spot | null} */
  let touched = null;
  addEventListener("touchend", (event) => {
    const spot = spotOf(event.changedTouches[0]);
    if (follows(touched, spot, DOUBLE_MS) && event.cancelable) event.preventDefault();
    else touched = targetIn(event, PRESSED) && spot;
  });
}

/** @param {MouseEvent} event */
function ignoreRepeats(event) {
  // A click from the keyboard has no count, and no place.
  lastClick = event.detail ? spotOf(event) : null;
  const under = targetIn(event, "button[name=do]:not([value*='open=1'])");
  if (
    vacated &&
    lastClick &&
    under &&
    under !== vacated.button &&
    follows(vacated, lastClick, REPEAT_MS)
  ) {
    event.preventDefault();
    vacated.at = lastClick.at;
    say("That second press was not entered.");
  } else {
    vacated = null;
  }
}

/** @param {SubmitEvent} event */
function stamp({ target: form, submitter }) {
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  // The queue gives its own keys.
  if (form.dataset.sends === "queued") return;
  put(form, "csrfmiddlewaretoken", csrfToken());
  put(form, "key", "");
  const pressed = [submitter?.getAttribute("name"), submitter?.getAttribute("value")];
  const sent = JSON.stringify([pressed, ...new FormData(form)], (_, value) =>
    value instanceof File ? [value.name, value.size] : value,
  );
  if (unanswered?.form !== form || unanswered.sent !== sent)
    unanswered = { form, sent, key: newKey() };
  put(form, "key", unanswered.key);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
function put(form, name, value) {
  const input = find(`[name=${name}]`, form) ?? form.appendChild(element("input"));
  Object.assign(input, { type: "hidden", name, value });
}
