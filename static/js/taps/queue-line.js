// The line that counts the taps which wait, were refused or were not needed, and opens to list them.

import { readReply, showReply } from "../dialog.js";
import { element, find, get } from "../dom.js";
import { counted } from "../text.js";
import { say } from "../toast.js";
import { dependentsOf, isSetAside } from "./queue.js";

/** @import { Page } from "../pages/start.js" */
/** @import { Queue, Tap } from "./queue.js" */

/** @param {Page} page */
export function showQueue(page) {
  const { queue } = page;
  const line = get("#outbox");
  const summary = get("summary", line);
  const list = get(".queue", line);
  const fold = /** @type {HTMLDetailsElement} */ (get("details", line));
  (find("#queue-place") ?? find(".dock") ?? find("main"))?.prepend(line);

  let shown = "";
  function draw() {
    const waiting = queue.isStalled ? queue.waiting() : [];
    const [aside, unneeded, others] = [queue.setAside(), queue.unneeded(), queue.others().length];
    const keys = [waiting, aside, unneeded].map((taps) => taps.map(({ key }) => key));
    const state = JSON.stringify([keys, others, advice(page)]);
    if (state === shown) return;
    shown = state;

    const refused = aside.filter((tap) => tap.refused);
    const failed = aside.length - refused.length;
    const counts = present([
      waiting.length && queue.unstored && bold("Not stored: keep this page open"),
      waiting.length && `${counted(waiting.length, "tap")} not sent yet`,
      refused.length && bold(`${refused.length} not applied`),
      failed && bold(`${failed} not confirmed`),
      unneeded.length && `${counted(unneeded.length, "tap")} not needed`,
      waiting.length && queue.trouble && bold(queue.trouble),
      others && `${counted(others, "tap")} from another sheet or sign-in`,
    ]);
    line.hidden = !counts.length;
    fold.open &&= !line.hidden;
    document.body.classList.toggle("taps-wait", waiting.length > 0);
    summary.replaceChildren(...counts.flatMap((count) => [" · ", count]).slice(1));

    // Those that fell with a refused tap are told with it, as one outcome.
    const told = new Set(refused.flatMap((tap) => dependentsOf(tap, aside)));
    const items = [...aside, ...waiting, ...unneeded].filter((tap) => !told.has(tap));
    list.replaceChildren(
      ...present([
        waiting.length && element("p", {}, advice(page)),
        others &&
          element(
            "p",
            {},
            "Taps from another sheet or sign-in will be sent once that is open again.",
          ),
        refused.length > 1 &&
          link(`Dismiss all ${refused.length}`, "", () => queue.dismiss(refused)),
        element("ul", {}, ...items.map((tap) => item(queue, tap))),
      ]),
    );

    find(":scope > button", line)?.remove();
    const last = waiting.at(-1);
    if (last)
      line.append(
        Object.assign(
          link("Undo", "", () => undoLast(queue)),
          { title: last.label },
        ),
      );
    else if (failed) line.append(link("Try again", "", () => queue.retry()));
    else if (unneeded.length)
      line.append(link("OK", "taps not needed", () => queue.dismiss(unneeded)));
  }

  queue.addEventListener("change", draw);
  fold.addEventListener("toggle", draw);
}

/** @param {Queue} queue */
export function undoLast(queue) {
  const last = queue.waiting().at(-1);
  if (last) cancel(queue, last);
}

/**
 * @param {Queue} queue
 * @param {Tap} tap
 */
async function cancel(queue, tap) {
  const { isStillStored, mayHaveArrived, dependents } = await queue.cancel(tap);
  if (isStillStored)
    say(
      "Cancelled in this page, but the browser’s storage has failed. Keep it open, or the tap may yet be sent.",
      "error",
    );
  else if (dependents.length) say(`Cancelled. So are the taps on them: ${labels(dependents)}.`);
  else if (mayHaveArrived)
    say("Cancelled. If it had already got through, it will show on the track: undo it there.");
}

/** @param {Page} page */
function advice({ queue, isKept }) {
  const going = queue.trouble
    ? `${queue.trouble} Taps are kept, and will be tried again.`
    : "They will be sent in order when the signal is back.";
  if (queue.unstored) {
    return `${going} This browser’s storage is full or off, so closing or reloading this page would lose ${counted(queue.unstored, "tap")}.`;
  }
  return isKept() ? going : `${going} Don’t reload.`;
}

/**
 * @param {Queue} queue
 * @param {Tap} tap
 */
function item(queue, tap) {
  /** @type {(lead: string, why: string) => HTMLElement} */
  const told = (lead, why) => element("span", {}, bold(lead), `${tap.label}. ${why}`);
  const canceller = link("Cancel", tap.label, () => cancel(queue, tap));
  if (tap.unneeded)
    return element("li", { className: "unneeded" }, told("Not needed: ", tap.unneeded));
  if (!isSetAside(tap)) return element("li", {}, element("span", {}, tap.label), canceller);
  if (!tap.refused)
    return element("li", {}, told("Not confirmed: ", "The server failed on it."), canceller);

  const text = tap.refused;
  const { reason = "Open it to see what it needs.", dialog } = readReply(text);
  const fallen = dependentsOf(tap, queue.setAside());
  function reopen() {
    queue.dismiss([tap]);
    showReply({ text, saved: null });
  }
  return element(
    "li",
    {},
    told(
      "Not applied: ",
      fallen.length ? `${reason} Nor were the taps on them: ${labels(fallen)}.` : reason,
    ),
    ...present([dialog && link("Open", tap.label, reopen)]),
    link("OK", tap.label, () => queue.dismiss([tap, ...fallen])),
  );
}

/** @param {Tap[]} taps */
const labels = (taps) => taps.map(({ label }) => label).join("; ");

/** @param {string} text */
const bold = (text) => element("b", {}, text);

/** @param {(Node | string | number | false | null)[]} parts */
const present = (parts) => /** @type {(Node | string)[]} */ (parts.filter(Boolean));

/**
 * @param {string} text
 * @param {string} about For screen readers, since many buttons share their text.
 * @param {() => void} onclick
 */
function link(text, about, onclick) {
  const made = element("button", { type: "button", className: "link", onclick }, text);
  if (about) made.setAttribute("aria-label", `${text}: ${about}`);
  return made;
}
