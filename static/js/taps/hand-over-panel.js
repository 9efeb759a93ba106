// Asking whether the server's address has changed, and offering the taps that came from an old one.

import { element, find, fromTemplate, get } from "../dom.js";
import { counted } from "../text.js";
import { say } from "../toast.js";
import { member } from "./fields.js";
import { fragmentFor, offers, pageAt, receive } from "./hand-over.js";
import { TRIED_ELSEWHERE } from "./queue.js";

/** @import { Page } from "../pages/start.js" */

const LONG_SILENCE_MS = 60_000;
const ASK_AGAIN_MS = 300_000;

const proof = () => find("#tap")?.dataset.proof ?? "";

/**
 * @param {HTMLElement} panel
 * @param {boolean} isWanted
 */
function show(panel, isWanted) {
  if (!isWanted) panel.remove();
  else if (!panel.isConnected) get("#outbox").before(panel);
}

/** @param {Page} page */
export function askForNewAddress({ queue, list, connection }) {
  const asking = fromTemplate("new-address-template");
  const input = /** @type {HTMLInputElement} */ (get("input", asking));
  // Only a laptop on a local network changes its address.
  if (location.protocol !== "http:" || !proof()) return;

  // With those that were handed over before, in case that address was wrong.
  const unsent = () => [
    ...offers(list, { member: member(), proof: proof() }).own,
    ...queue.waiting(),
  ];

  let askAgainAt = 0;
  function draw() {
    const isSilent = connection.state === "offline" && connection.age > LONG_SILENCE_MS;
    show(asking, isSilent && Date.now() >= askAgainAt && unsent().length > 0);
  }
  setInterval(draw, 1000);
  connection.addEventListener("change", draw);
  get("[data-no]", asking).addEventListener("click", () => {
    askAgainAt = Date.now() + ASK_AGAIN_MS;
    draw();
  });

  asking.addEventListener("submit", (event) => {
    event.preventDefault();
    const page = pageAt(input.value, new URL(location.href));
    if (!page) {
      say("Type the new address that the laptop’s check-in page shows.", "error");
      return;
    }
    const taps = unsent();
    // In a new tab, since this page could not be opened again if the address is wrong.
    // By a link, since iPhones may ignore `window.open`.
    const href = page + fragmentFor(taps, proof());
    element("a", { href, target: "_blank", rel: "noopener" }).click();
    // They may be discarded there, so they no longer go from here unasked.
    const handed = { offered: proof(), handedTo: page.host, tried: TRIED_ELSEWHERE };
    for (const { key } of taps) list.update(key, handed);
  });
}

/** @param {Page} page */
export async function offerHandedTaps({ queue, list }) {
  const panel = fromTemplate("hand-over-template");
  const send = get("[data-send]", panel);
  /** @type {import("./queue.js").Tap[]} */
  let shown = [];

  function draw() {
    const { own, foreign } = offers(list, { member: member(), proof: proof() });
    shown = own.length ? own : foreign;
    show(panel, shown.length > 0);
    if (!shown.length) return;
    send.hidden = !own.length;
    get("[data-foreign]", panel).hidden = own.length > 0;
    const { handedTo } = shown[0];
    const whence = handedTo
      ? `taken to ${handedTo}. Send them from there: each counts once`
      : "from another address";
    get("strong", panel).textContent = `${counted(shown.length, "tap")} ${whence}.`;
    get("ol", panel).replaceChildren(...shown.map(({ label }) => element("li", {}, label)));
  }
  list.addEventListener("change", draw);

  send.addEventListener("click", async () => {
    const { own } = offers(list, { member: member(), proof: proof() });
    const agreed = own.filter((tap) => shown.some(({ key }) => key === tap.key));
    await Promise.all(agreed.map(({ key }) => list.update(key, { offered: "" })));
    queue.flush();
  });
  get("[data-discard]", panel).addEventListener("click", () => {
    if (confirm(`Discard ${counted(shown.length, "tap")}?`)) queue.dismiss(shown);
  });

  const outcome = await receive(location.hash, list);
  if (outcome === "unreadable")
    say("That link’s taps could not be read. Hand them over again.", "error");
  if (outcome === "stored") history.replaceState(null, "", location.pathname + location.search);
}
