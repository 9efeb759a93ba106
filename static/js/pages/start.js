// What every page has: its presses, its forms, and the queue, whose taps outlast any one page.

import { Connection } from "../connection.js";
import { showReply } from "../dialog.js";
import { enhanceForms } from "../forms.js";
import { reportDevice } from "../live/device-reports.js";
import { watchPresses } from "../presses.js";
import { member } from "../taps/fields.js";
import { askForNewAddress, offerHandedTaps } from "../taps/hand-over-panel.js";
import { TapList } from "../taps/list.js";
import { migrate } from "../taps/migration.js";
import { Queue } from "../taps/queue.js";
import { showQueue } from "../taps/queue-line.js";
import { request } from "../taps/request.js";
import { TapStore } from "../taps/store.js";

/**
 * @typedef {object} Page
 * @property {Connection} connection
 * @property {TapList} list
 * @property {Queue} queue
 * @property {() => boolean} isCutOff The server cannot be asked, or would not know of the last taps.
 * @property {() => boolean} isKept The service worker could open it again with no signal.
 */

/** @returns {Page} */
export function startPage(connection = new Connection({ hasStream: false }), isKept = () => false) {
  const list = new TapList(new TapStore(), new BroadcastChannel("taps"));
  const replies = new BroadcastChannel("replies");
  const queue = new Queue({ list, connection, replies, member, post: request, showReply });
  const page = {
    connection,
    list,
    queue,
    isKept,
    isCutOff: () => connection.isCutOff || queue.isStalled,
  };

  watchPresses();
  enhanceForms();
  showQueue(page);
  askForNewAddress(page);
  offerHandedTaps(page);
  reportDevice(page);
  migrate(() => localStorage, list).then(() => queue.flush());
  document.addEventListener("visibilitychange", () => queue.flush());
  return page;
}
