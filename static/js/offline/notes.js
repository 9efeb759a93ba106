// Saying in an open dialog that there is no signal, before it is filled in. Nothing typed is touched.

import { dialog } from "../dialog.js";
import { all, element, find, targetIn } from "../dom.js";
import { fieldsToSend } from "../taps/fields.js";
import { say } from "../toast.js";

/** @import { Page } from "../pages/start.js" */
/** @import { OfflineDialogs } from "./dialogs.js" */

/**
 * @param {Page} page
 * @param {OfflineDialogs} offline
 */
export function noteSignalInDialogs({ queue, connection, isCutOff }, offline) {
  function draw() {
    const form = /** @type {HTMLFormElement | null} */ (find("form", dialog));
    const isOfflineCopy = Boolean(form && "offline" in form.dataset);
    if (!form || (isOfflineCopy || isCutOff()) === form.classList.contains("cut-off")) return;
    for (const old of all("[data-signal]", dialog)) old.remove();
    // The rules read the same with or without a signal.
    if (!form.classList.toggle("cut-off") || find(".command > .topic", form)) return;
    if (form.dataset.sends === "now") {
      const warning = note(
        "p",
        "notice error",
        "No signal, and this needs one. What you have typed stays here until it is back.",
      );
      warning.setAttribute("role", "alert");
      form.before(warning);
      return;
    }
    // A line above would move the buttons of a dialog that is already in use.
    if (isOfflineCopy)
      form.before(note("p", "quiet", "No signal. Your tap will be sent when it is back."));
    for (const button of all("[value*='open=1']", form)) {
      if (!offline.has(fieldsToSend(form, button)))
        button.append(note("small", "sore", " needs signal"));
    }
    find(".row > a[href]", form)?.parentElement?.before(
      note("small", "sore", "These pages need a signal:"),
    );
  }

  dialog.addEventListener("shown", draw);
  for (const source of [queue, connection])
    source.addEventListener("change", () => dialog.open && draw());
  dialog.addEventListener("click", (event) => {
    // The browser's own error page would take the place of this one.
    if (!(targetIn(event, "a[href]") && isCutOff())) return;
    event.preventDefault();
    say("That page needs a connection.", "error");
  });
}

/**
 * @param {"p" | "small"} tag
 * @param {string} className
 * @param {string} text
 */
function note(tag, className, text) {
  const made = element(tag, { className }, text);
  made.dataset.signal = "";
  return made;
}
