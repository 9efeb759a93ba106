// “I was hit”. It is not a modal dialog, so it holds the focus and answers Escape by itself.

import { dialog, settleIn } from "../dialog.js";
import { all, dataOf, find, get } from "../dom.js";
import { showWhatMatters } from "../forms.js";
import { listsOf, offerChoices } from "../offline/slots.js";
import { clearToast } from "../toast.js";

/** @import { Person } from "../offline/slots.js" */
/** @import { Page } from "../pages/start.js" */

/**
 * @param {Page} page
 * @param {string} own Her UUID.
 * @param {() => Person[]} people
 * @returns {(fields: URLSearchParams, button: HTMLElement | null) => boolean} It opens it, if that press asks to.
 */
export function hitPanel({ isCutOff }, own, people) {
  const panel = /** @type {HTMLDialogElement} */ (get("#hit"));
  const form = /** @type {HTMLFormElement} */ (get("form", panel));
  const credit = /** @type {HTMLSelectElement} */ (get("[name=credit]", form));
  const [whoeverIsUp, nobody] = credit.options;
  const seenUp = whoeverIsUp.value;
  const { action } = dataOf(get("#tap"), "hit");

  function offerAttackers() {
    // With no signal, the page does not know whose turn it is.
    const isKnown = "inOrder" in get("#turn-now").dataset && !isCutOff();
    whoeverIsUp.value = seenUp + (find("[data-up-seat]")?.dataset.upSeat ?? "");
    credit.replaceChildren(...(isKnown ? [whoeverIsUp, nobody] : [nobody]));
    offerChoices(form, listsOf(people(), [own]));
    credit.selectedIndex = 0;
  }

  get(".scrim").addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (!panel.open || dialog.open) return;
    if (event.key === "Escape") panel.close();
    if (event.key !== "Tab") return;
    const stops = all("button, input, select", panel).filter(
      (each) => each.tabIndex >= 0 && each.offsetParent,
    );
    const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (document.activeElement !== edge && panel.contains(document.activeElement)) return;
    event.preventDefault();
    other?.focus();
  });

  return (fields, button) => {
    if (fields.get("action") !== action || !button?.closest("#controls")) return false;
    form.reset();
    offerAttackers();
    get("[data-signal]", panel).hidden = !form.classList.toggle("cut-off", isCutOff());
    showWhatMatters();
    clearToast();
    // The browser gives the focus back to whatever had it, and Safari does not focus a button.
    button.focus({ preventScroll: true });
    panel.show();
    settleIn(panel);
    return true;
  };
}
