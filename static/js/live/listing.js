// A list with filters of its own is only told of a change, and fetches itself again.

import { onMessage } from "./stream.js";

/** @import { Page } from "../pages/start.js" */

const RETRY_MS = 2000;

/**
 * @param {HTMLElement} listing
 * @param {Page} page
 */
export function followListing(listing, { connection, queue }) {
  let newest = 0;
  /**
   * Named by the stream, and drawn once the list has caught up.
   * @type {string[]}
   */
  const keys = [];
  function markIfDrawn() {
    if (Number(listing.dataset.revision) >= newest) queue.markDrawn(keys.splice(0));
  }
  onMessage("changed", (revision) => {
    newest = Number(revision);
    if (listing.dataset.revision !== revision) htmx.trigger(listing, "stale");
  });
  onMessage("taps", (data) => {
    keys.push(...data.split(" "));
    markIfDrawn();
  });

  // An error, a sign-in page or a Wi-Fi portal has no list in it, and must not replace this one.
  listing.addEventListener("htmx:after:request", (event) => {
    if (!event.detail.ctx.text.includes('id="listing"')) event.preventDefault();
  });
  /** @type {number | undefined} */
  let retry;
  listing.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    const fetched = ctx.status === "swapped";
    connection.listFetched(fetched);
    clearTimeout(retry);
    if (fetched) markIfDrawn();
    else retry = setTimeout(() => htmx.trigger(listing, "stale"), RETRY_MS);
  });
}
