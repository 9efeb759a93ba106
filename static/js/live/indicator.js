// Saying whether the page is live, and if not how old it is.

import { get } from "../dom.js";
import { roughly } from "../text.js";

/** @import { Connection } from "../connection.js" */

/** @param {Connection} connection */
export function showConnection(connection) {
  const indicator = get("#live");
  function draw() {
    connection.check();
    // The page itself is current. The queue speaks for the taps.
    const state = connection.state === "doubtful" ? "live" : connection.state;
    const age = roughly(connection.age / 1000);
    const text = {
      live: "Live",
      connecting: "Connecting",
      offline: `Offline for ${age}`,
      stale: `Out of date by ${age}`,
      barred: "Too many pages open",
    }[state];
    if (indicator.textContent !== text) indicator.textContent = text;
    indicator.dataset.state = state;
  }
  connection.addEventListener("change", draw);
  // A phone that is unlocked shows at once how old its page is.
  for (const waking of ["visibilitychange", "resume"]) document.addEventListener(waking, draw);
  setInterval(draw, 1000);
  draw();
}
