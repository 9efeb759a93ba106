// The board's keys, and its two dialogs of its own.

import { dialog } from "../dialog.js";
import { find, get, hasModifier, targetIn } from "../dom.js";
import { onMessage } from "../live/stream.js";
import { boxes, choose } from "./choice.js";

/** @param {string} id */
const showModal = (id) => /** @type {HTMLDialogElement} */ (get(`#${id}`)).showModal();
const focusQuestion = () => find("#questions .answers:not(.answered) button")?.focus();

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowDown: () => moveFocus(1),
  ArrowUp: () => moveFocus(-1),
  Escape: () => choose([]),
  q: focusQuestion,
  "?": () => showModal("keys"),
};

export function listenToKeys() {
  document.addEventListener("keydown", pressKey);
  document.addEventListener("click", (event) => {
    const opens = targetIn(event, "[data-opens]")?.dataset.opens;
    if (!opens) return;
    dialog.close();
    showModal(opens);
  });

  let isAnswering = false;
  onMessage("", () => isAnswering && document.activeElement === document.body && focusQuestion());
  document.addEventListener(
    "click",
    (event) => {
      // The stylesheet stops taps on what has just appeared. This stops Enter and Space too.
      if (targetIn(event, "#questions [data-arming], #round-over[data-arming]"))
        event.preventDefault();
      if (targetIn(event, ".amounts button") && !find("[data-pick]:checked")) {
        event.preventDefault();
        get("#chosen").textContent = "Pick a weapon first";
      }
      // A click from the keyboard has no count.
      isAnswering = event.detail === 0 && Boolean(targetIn(event, "#questions"));
    },
    true,
  );
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isTyping = targetIn(event, "input:not([type=checkbox], [type=radio]), textarea, select");
  if (find("dialog[open]") || isTyping || hasModifier(event)) return;
  // Where a weapon is picked before its amount, a digit does the one and then the other.
  const key = CSS.escape(event.key);
  const pick = find("[data-pick]:checked") ? null : find(`[data-pick="${key}"]`);
  const button = pick ?? find(`[data-key~="${key}"]`);
  if (!button && !KEYS[event.key]) return;
  event.preventDefault();
  if (!button) KEYS[event.key]();
  else if (!event.repeat) button.click();
}

/** @param {number} by */
function moveFocus(by) {
  const rows = boxes().flatMap((box) => (box.parentElement?.offsetParent ? box.parentElement : []));
  rows.sort((a, b) => a.offsetTop - b.offsetTop);
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  const next = rows[at < 0 ? 0 : Math.max(0, Math.min(rows.length - 1, at + by))];
  if (!next) return;
  get("input", next).focus();
  next.scrollIntoView({ block: "nearest" });
}
