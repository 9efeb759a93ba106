// Rows for those whose adding still waits.

import { all, element, find, fromTemplate, get } from "../dom.js";
import { markSide } from "./predicted.js";

/** @import { Newcomer } from "./newcomers.js" */

/**
 * By UUID. Each is kept until its real row comes, and with it whether it was chosen.
 * @type {Map<string, {row: HTMLElement, name: string}>}
 */
const rows = new Map();

/** @param {HTMLElement} row */
const boxOf = (row) => /** @type {HTMLInputElement} */ (get("input", row));

/**
 * @param {Newcomer[]} newcomers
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
    rows.set(newcomer.uuid, { row: rowFor(newcomer), name: newcomer.name });
  const wanted = [...rows.values()].map(({ row }) => row);
  get("#cast").append(...wanted.filter((row) => !row.isConnected));
  find("#no-cast")?.toggleAttribute("hidden", wanted.length > 0);
  return fresh.length ? wanted.at(-1) : undefined;
}

export function liftNewcomers() {
  for (const { row } of rows.values()) row.remove();
}

/** @param {Newcomer} newcomer */
function rowFor({ uuid, name, side, hidden }) {
  const row = fromTemplate("newcomer-template", { name, about: hidden ? "hidden" : "" });
  row.id = `row-${uuid}`;
  row.dataset.side = side;
  markSide(row, side);
  Object.assign(boxOf(row), { id: `pick-${uuid}`, value: uuid });
  get("label", row).setAttribute("for", `pick-${uuid}`);
  // An empty copy of the headings keeps the columns in line.
  get(".cast-pools", row).append(...all("#column-names > *").map(() => element("span")));
  return row;
}
