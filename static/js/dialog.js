// The one modal dialog, and showing the server's replies.

import { all, find, get, parse, targetIn } from "./dom.js";
import { showWhatMatters } from "./forms.js";
import { clearToast, keepToastInSight, say } from "./toast.js";

/** @import { Reply } from "./taps/request.js" */

const OPENING_MS = 250;

export const dialog = /** @type {HTMLDialogElement} */ (get("#dialog"));

/**
 * It fires "shown" once the content is in place.
 * @param {...Node} content
 */
export function showDialog(...content) {
  clearToast();
  document.body.append(get("#toast"));
  dialog.replaceChildren(...content);
  showWhatMatters();
  dialog.dispatchEvent(new Event("shown"));
  if (!dialog.open) dialog.showModal();
  settleIn(dialog);
}

/**
 * For a dialog that has just opened.
 * @param {HTMLDialogElement} opened
 */
export function settleIn(opened) {
  opened.scrollTop = 0;
  opened.classList.add("opening");
  setTimeout(() => opened.classList.remove("opening"), OPENING_MS);
  // Focusing a text box on a phone would raise the keyboard over the buttons.
  const typing = matchMedia("(pointer: fine)").matches
    ? [".preview ~ .field input, input.small"]
    : [];
  const wanted = ["[aria-invalid], .overrule input, input[autofocus]", ...typing, "[data-close]"];
  const focused = wanted.map((selector) => find(selector, opened)).find(Boolean);
  // An amount far down a long dialog must not push its top out of sight.
  focused?.focus({ preventScroll: focused.matches("input.small:not([aria-invalid])") });
}

/** @param {string} html A dialog that has come back, or only a reason. */
export function readReply(html) {
  const content = parse(html);
  const form = find("form.command", content);
  // A refusal that format version 2 stored has an older form.
  if (form) form.dataset.sends ??= "queued";
  return {
    reason: find(".error", content)?.textContent,
    dialog: form && [...(form.parentNode?.childNodes ?? [])],
    why: find("#tap") ? all(".why", content) : [],
  };
}

/** @param {Pick<Reply, "text" | "saved">} reply */
export function showReply({ text, saved }) {
  if (saved) {
    say(text, "success");
    return;
  }
  const { reason, dialog: content, why } = readReply(text);
  if (content) showDialog(...content);
  else say(reason || "That did not work. Try again.", "error", ...why);
}

dialog.addEventListener("close", keepToastInSight);
document.addEventListener("click", (event) => {
  targetIn(event, "[data-close]")?.closest("dialog")?.close();
});
