// Asking whether the server's address has changed, and offering the taps that came from an old one.

import { element, find, fromTemplate, get } from "../dom.js";
import { counted } from "../text.js";
import { say } from "../toast.js";
import { member } from "./fields.js";
import { fragmentFor, offers, pageAt, receive } from "./hand-over.js";

/** @import { Page } from "../pages/start.js" */

const LONG_SILENCE_MS = 60_000;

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

  function draw() {
    const isSilent = connection.state === "offline" && connection.age > LONG_SILENCE_MS;
    show(asking, isSilent && queue.waiting().length > 0);
  }
  setInterval(draw, 1000);
  connection.addEventListener("change", draw);

  asking.addEventListener("submit", (event) => {
    event.preventDefault();
    const page = pageAt(input.value, new URL(location.href));
    if (!page) {
      say("Type the new address that the laptop’s check-in page shows.", "error");
      return;
    }
    const taps = queue.waiting();
    // In a new tab, since this page could not be opened again if the address is wrong.
    // By a link, since iPhones may ignore `window.open`.
    const href = page + fragmentFor(taps, proof());
    element("a", { href, target: "_blank", rel: "noopener" }).click();
    for (const { key } of taps) list.update(key, { handedTo: page.host });
    get("[role=status]", asking).textContent =
      `Copied to ${page.host}. Send them from there, and then close this page. Each counts once.`;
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
    get("strong", panel).textContent = `${counted(shown.length, "tap")} from another address`;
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
