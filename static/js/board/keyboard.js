// The board's keys, and the dialogs that are part of its page.

import { dialog, settleIn } from "../dialog.js";
import { all, find, get, hasModifier, targetIn } from "../dom.js";
import { onMessage } from "../live/stream.js";
import { choose } from "./choice.js";

/** @param {string} id */
function showModal(id) {
  const opened = /** @type {HTMLDialogElement} */ (get(`#${id}`));
  opened.showModal();
  settleIn(opened);
}

const focusQuestion = () => find("#questions .answers:not(.answered) button")?.focus();

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowDown: () => moveFocus(1),
  ArrowUp: () => moveFocus(-1),
  ArrowLeft: () => crossOver(0),
  ArrowRight: () => crossOver(1),
  Escape: () => choose([]),
  q: focusQuestion,
  "?": () => showModal("keys"),
};

export function listenToKeys() {
  document.addEventListener("keydown", pressKey);
  document.addEventListener("click", (event) => {
    if (targetIn(event, "#pools [name=do]"))
      /** @type {HTMLDialogElement} */ (get("#pools")).close();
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
      if (targetIn(event, "#questions [data-arming], #round-over[data-arming], #own [data-arming]"))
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
  const isPressing = event.key === "Enter" && targetIn(event, "button, a, summary");
  if (find("dialog[open]:not(#pools)") || isTyping || isPressing || hasModifier(event)) return;
  const pools = find("#pools[open]");
  const [button, move] = [buttonFor(event.key, pools ?? document), !pools && KEYS[event.key]];
  if (!button && !move) return;
  event.preventDefault();
  if (button && !event.repeat) button.click();
  else if (!button && move) move();
}

/**
 * One in sight comes first. What the panel hides has no key, but one that is a tap away keeps its own.
 * @param {string} pressed
 * @param {ParentNode} within
 */
function buttonFor(pressed, within) {
  const key = CSS.escape(pressed);
  // Where a weapon is picked before its amount, a digit does the one and then the other.
  const picks = find("[data-pick]:checked") ? [] : all(`[data-pick="${key}"]`, within);
  const buttons = [...picks, ...all(`[data-key~="${key}"]`, within)];
  return buttons.find(isDrawn) ?? buttons.find((each) => !each.closest(".controls"));
}

/** @param {Element} element */
const isDrawn = (element) => element.getClientRects().length > 0;

/** @param {number} by */
function moveFocus(by) {
  const rows = all("#cast li").filter(isDrawn);
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  focusRow(rows[at < 0 ? 0 : Math.max(0, Math.min(rows.length - 1, at + by))]);
}

/**
 * To the row that is most nearly level.
 * @param {number} column
 */
function crossOver(column) {
  const from = document.activeElement?.closest("#cast li")?.getBoundingClientRect().top ?? 0;
  /** @param {HTMLElement} row */
  const away = (row) => Math.abs(row.getBoundingClientRect().top - from);
  const rows = all("li", all("#cast .half")[column]).filter(isDrawn);
  focusRow(rows.sort((a, b) => away(a) - away(b))[0]);
}

/** @param {HTMLElement | undefined} row */
function focusRow(row) {
  if (!row) return;
  get("input", row).focus();
  row.scrollIntoView({ block: "nearest" });
}
