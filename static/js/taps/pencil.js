// Pencilling waiting damage into the next clear boxes, and marking states that may be out of date.

import { all, dataOf, get } from "../dom.js";
import { woundsOf } from "./damage.js";
import { fieldsOf, isDeclaration } from "./queue.js";

/** @import { Queue } from "./queue.js" */

/**
 * @param {Queue} queue
 * @param {(uuid: string) => HTMLElement | null} stateOf Where her state is named.
 * @param {(uuid: string) => HTMLElement | null} trackOf
 */
export function drawPencil(queue, stateOf, trackOf) {
  for (const box of all("[data-pencil]")) delete box.dataset.pencil;
  for (const place of all("[data-waits]")) delete place.dataset.waits;

  // A prompt answer needs no pencil.
  const slow = queue.undrawn().filter((tap) => queue.isSlow(tap) && !isDeclaration(tap));
  if (!slow.length) return;
  const hit = dataOf(get("#tap"), "hit");
  /** @type {Map<string, string[]>} */
  const waiting = new Map();
  for (const [uuid, marks] of slow.flatMap((tap) => woundsOf(fieldsOf(tap), hit)))
    waiting.set(uuid, [...(waiting.get(uuid) ?? []), ...marks]);
  for (const [uuid, marks] of waiting) {
    stateOf(uuid)?.setAttribute("data-waits", marks.length ? "damage" : "other");
    const track = trackOf(uuid);
    const clear = track ? all('i[class=""]', track) : [];
    clear.slice(0, marks.length).forEach((box, at) => {
      box.dataset.pencil = marks[at];
    });
  }
}
