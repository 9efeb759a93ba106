// Rows for those whose adding still waits.

import { find, fromTemplate, get } from "../dom.js";

/** @import { Newcomer } from "./newcomers.js" */
/** @import { Character } from "./scene.js" */

/**
 * By UUID. Each is kept until its real row comes, and with it whether it was chosen.
 * @type {Map<string, {row: HTMLElement, name: string, side: string}>}
 */
const rows = new Map();

/** @param {HTMLElement} row */
const boxOf = (row) => /** @type {HTMLInputElement} */ (get("input", row));

/**
 * @param {(Newcomer & Character)[]} newcomers
 * @returns {HTMLElement | undefined} The last row, if it is new.
 */
export function drawNewcomers(newcomers) {
  for (const [uuid, { row, name }] of rows) {
    if (newcomers.some((each) => each.uuid === uuid && each.name === name)) continue;
    row.remove();
    rows.delete(uuid);
    const real = find(`#row-${uuid}`);
    if (real && boxOf(row).checked) boxOf(real).checked = true;
  }
  const fresh = newcomers.filter(({ uuid }) => !rows.has(uuid));
  for (const newcomer of fresh)
    rows.set(newcomer.uuid, { row: rowFor(newcomer), name: newcomer.name, side: newcomer.side });
  const wanted = [...rows.values()].map(({ row }) => row);
  for (const { row, side } of rows.values()) if (!row.isConnected) get(`#${side}`).append(row);
  find("#no-cast")?.toggleAttribute("hidden", wanted.length > 0);
  return fresh.length ? wanted.at(-1) : undefined;
}

export function liftNewcomers() {
  for (const { row } of rows.values()) row.remove();
}

/** @param {Newcomer & Character} newcomer */
function rowFor({ uuid, name, shortName, hidden }) {
  const row = fromTemplate("newcomer-template", { name, about: hidden ? "hidden" : "" });
  row.id = `row-${uuid}`;
  get(".who", row).dataset.short = shortName;
  Object.assign(boxOf(row), { id: `pick-${uuid}`, value: uuid });
  get("label", row).setAttribute("for", `pick-${uuid}`);
  return row;
}
