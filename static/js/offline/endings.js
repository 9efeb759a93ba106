// The dialogs that a page keeps know nothing of what its own taps have started since.

import { lastOf, presetOf } from "../taps/labels.js";

/**
 * How to end what a tap starts. See larp/taps/offline/endings.py.
 * @typedef {{action: string, name: string, field: string, only?: string[], also?: Ending}} Ending
 */

/**
 * @param {URLSearchParams[]} taps Oldest first.
 * @param {{uuid?: string, seat?: string}} character
 * @param {Record<string, Ending>} endings
 * @returns {{action: string, name: string}[]}
 */
export function stillToEnd(taps, { uuid = "", seat }, endings) {
  // A power that is used on another lasts on the receiver.
  const hers = taps.filter((fields) =>
    fields.has("seat")
      ? fields.getAll("seat").some((each) => each && each === seat)
      : fields.getAll("target").includes(uuid),
  );
  /** @type {Map<string, {action: string, name: string}>} */
  const open = new Map();
  for (const fields of hers) {
    const action = lastOf(fields, "action");
    open.delete(`${action} ${lastOf(fields, "name")}`);
    if (lastOf(fields, "result") === "lost") continue;
    /** @type {Ending | undefined} */
    let ending = endings[`${action}:${lastOf(fields, "power")}`] ?? endings[action];
    for (; ending; ending = ending.also) {
      const { field, only } = ending;
      const name = presetOf(fields).values.get(field) || lastOf(fields, field) || ending.name;
      if (name && (only?.includes(name) ?? true))
        open.set(`${ending.action} ${name}`, { action: ending.action, name });
    }
  }
  return [...open.values()];
}
