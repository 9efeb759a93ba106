// Format version 2 kept the taps in localStorage, as one array.

/** @import { TapList } from "./list.js" */
/** @import { Tap } from "./queue.js" */

const ITEM = "scarbook-outbox";

/**
 * Each leaves the array only once it is on the disk in its new place.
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
  // Nothing recorded which of them had been sent.
  const tried = { by: "", at: 0 };
  const stored = await Promise.all(taps.map((tap) => list.add({ ...tap, tried })));
  const moved = taps.filter((_, place) => stored[place]).map(({ key }) => key);
  // A tab of that release may still be open, and adding more.
  const left = read().filter(({ key }) => !moved.includes(key));
  if (!left.length) storage().removeItem(ITEM);
  else if (moved.length) storage().setItem(ITEM, JSON.stringify(left));
}
