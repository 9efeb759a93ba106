// Joining a staff page to its reporter. It runs on a timer, so a tap costs no more for it.

import { find } from "../dom.js";
import { csrfToken, request } from "../taps/request.js";
import { Reporter } from "./device.js";

/** @import { Page } from "../pages/start.js" */

const CHECK_MS = 4000;
const NO_CONTENT = 204;
const NARROWEST_TABLET = 600;

function kindOfDevice() {
  if (!matchMedia("(pointer: coarse)").matches) return "laptop";
  return Math.min(screen.width, screen.height) < NARROWEST_TABLET ? "phone" : "tablet";
}

/** @param {Page} page */
export function reportDevice({ list, queue }) {
  const url = document.body.dataset.devices;
  if (!url) return;
  const takesTaps = Boolean(find("#tap"));
  const kind = kindOfDevice();
  let isLeaving = false;

  const reporter = new Reporter(
    () => {
      const shown = document.hidden ? "hidden" : "open";
      const page = takesTaps && !isLeaving ? shown : "closed";
      // An open page sends a tap in a moment. Only one that is held up is news.
      return { page, unsent: page !== "open" || queue.isStalled ? queue.waiting().length : 0 };
    },
    async ({ page, unsent }, at) => {
      const fields = new URLSearchParams({
        page,
        kind,
        unsent: String(unsent),
        reported_at: String(at),
        csrfmiddlewaretoken: csrfToken(),
      });
      // Only a beacon outlives its page.
      if (isLeaving || document.hidden) return navigator.sendBeacon(url, fields);
      const reply = await request(url, String(fields), AbortSignal.timeout(CHECK_MS));
      return reply?.status === NO_CONTENT;
    },
  );

  const check = () => reporter.check();
  list.refresh().then(check);
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("pagehide", () => {
    isLeaving = true;
    check();
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
  });
}
