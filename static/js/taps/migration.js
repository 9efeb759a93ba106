// Format version 2 kept the taps in localStorage, as one array.

import { TRIED_ELSEWHERE } from "./queue.js";

/** @import { TapList } from "./list.js" */
/** @import { Tap } from "./queue.js" */

const ITEM = "scarbook-outbox";

/**
 * Each leaves the array once it is on the disk in its new place, or has been sent or cancelled.
 * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage It throws where storage is off.
 * @param {TapList} list
 */
export async function migrate(storage, list) {
  /** @returns {Tap[]} */
  function read() {
    try {
      return [...JSON.parse(storage().getItem(ITEM) ?? "[]")].filter((tap) => tap?.key);
    } catch {
      return [];
    }
  }

  const taps = read();
  if (!taps.length) return;
  await Promise.all(taps.map((tap) => list.add({ ...tap, tried: TRIED_ELSEWHERE })));

  let moving = taps.map(({ key }) => key);
  function prune() {
    const isListed = (/** @type {string} */ key) => list.all().some((tap) => tap.key === key);
    const gone = moving.filter((key) => !(list.isUnsaved(key) && isListed(key)));
    if (!gone.length) return;
    moving = moving.filter((key) => !gone.includes(key));
    // A tab of that release may still be open, and adding more.
    const left = read().filter(({ key }) => !gone.includes(key));
    if (left.length) storage().setItem(ITEM, JSON.stringify(left));
    else storage().removeItem(ITEM);
  }
  prune();
  list.addEventListener("change", prune);
}
