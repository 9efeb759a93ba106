// Countdowns tick by the server's clock, since a phone's own may be wrong.

import { all } from "../dom.js";
import { counted } from "../text.js";
import { onMessage, stream } from "./stream.js";

const SOON_SECONDS = 60;
const STEADY_MS = 1000;

// A page that the service worker kept was drawn long ago, and comes with what was known then.
let ahead = Number(
  document.documentElement.dataset.ahead ?? Number(stream.dataset.now) * 1000 + 500 - Date.now(),
);

/** How far the server's clock is ahead of this one, in milliseconds. */
export const clockAhead = () => ahead;

export function runCountdowns() {
  let last = ahead;
  // A beat can be held up, but never early. It takes two that agree to turn the clock back.
  onMessage("beat", (data) => {
    const now = Number.parseInt(data, 10) - Date.now();
    if (now > ahead || Math.abs(now - last) < STEADY_MS) ahead = now;
    last = now;
  });
  onMessage("", tick);
  for (const waking of ["visibilitychange", "resume"]) document.addEventListener(waking, tick);
  setInterval(tick, 250);
  tick();
}

function tick() {
  const now = Date.now() + ahead;
  for (const time of all("time[data-until], time[data-since]")) {
    const { until, since } = time.dataset;
    const exact = until
      ? Math.ceil((Number(until) - now) / 1000)
      : Math.floor((now - Number(since)) / 1000);
    const seconds = Math.max(exact, 0);
    if (time.textContent !== face(seconds)) time.textContent = face(seconds);
    time.classList.toggle("soon", Boolean(until) && seconds <= SOON_SECONDS);
  }
}

/** @param {number} seconds */
function face(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const days = counted(Math.floor(hours / 24), "day");
  if (hours >= 24) return hours % 24 ? `${days} ${counted(hours % 24, "hour")}` : days;
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
