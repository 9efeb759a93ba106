import { element, find, get } from "./dom.js";

const LONG_MS = 8000;
const SHORT_MS = 1500;
// About as many letters as can be read in the short time.
const SHORT_LETTERS = 25;

const toast = get("#toast");
/** @type {number | undefined} */
let fading;

/**
 * @param {string} text
 * @param {"" | "success" | "error"} [kind]
 * @param {...Element} buttons
 */
export function say(text, kind = "", ...buttons) {
  const notice = element("p", { className: `notice ${kind}` }, text, " ", ...buttons);
  toast.replaceChildren(notice);
  keepToastInSight();
  clearTimeout(fading);
  const isShort = kind === "success" && text.length <= SHORT_LETTERS;
  fading = setTimeout(clearToast, isShort ? SHORT_MS : LONG_MS);
  return notice;
}

export const clearToast = () => toast.replaceChildren();

/** A modal dialog covers everything outside it. */
export function keepToastInSight() {
  const place = find("#dialog[open]") ?? document.body;
  if (toast.parentElement !== place) place.append(toast);
}

// Later, since a button that has left the page sends nothing.
toast.addEventListener("click", () => setTimeout(clearToast));
