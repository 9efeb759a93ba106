// Who is chosen, who hits them, and whose turn it is.

import { all, find, get } from "../dom.js";
import { setText } from "./chips.js";
import { inWords } from "./declarations.js";

/** @import { Character, Scene } from "./scene.js" */

export const boxes = () => /** @type {HTMLInputElement[]} */ (all("#cast [name=target]"));

/** @param {string} uuid */
export const rowOf = (uuid) => document.getElementById(`row-${uuid}`);

/**
 * UUIDs, as they were chosen.
 * @type {string[]}
 */
let inOrder = [];

/**
 * In the order in which they were chosen.
 * @param {Scene} scene
 */
export function chosen(scene) {
  const ticked = boxes().flatMap((box) => (box.checked ? box.value : []));
  inOrder = [...new Set([...inOrder.filter((uuid) => ticked.includes(uuid)), ...ticked])];
  return inOrder.flatMap((uuid) => scene.cast.get(uuid) ?? []);
}

/**
 * It fires "change", as a press on a row does.
 * @param {string[]} uuids
 */
export function choose(uuids) {
  inOrder = uuids;
  for (const box of boxes()) box.checked = uuids.includes(box.value);
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-pick], [name=uncredited]")))
    box.checked = false;
  document.dispatchEvent(new Event("change"));
}

/** @param {Scene} scene */
export function drawChoice(scene) {
  const [targets, acting] = [chosen(scene), scene.acting()];
  offerCredit(scene.play.isPredicted, acting);
  const fields = new FormData(/** @type {HTMLFormElement} */ (get("#tap")));
  const attacker = scene.cast.get(String(fields.get("attacker")));
  const by =
    attacker && !targets.includes(attacker) && !fields.has("uncredited") && attacker.shortName;
  const names = targets.map(({ shortName }) => shortName).join(", ");
  const text = by ? `${by} hits ${names || "whom?"}` : names ? `Hit ${names}` : "Choose who is hit";
  setText(get("#chosen"), text);
  document.body.classList.toggle("nobody-chosen", !targets.length);
  const up = acting.map(({ uuid }) => uuid);
  for (const { parentElement: row, value } of boxes()) {
    row?.classList.toggle("up", up.includes(value));
  }
  drawParticulars(targets.at(-1), scene);
}

/**
 * What her row has no room for.
 * @param {Character | undefined} character
 * @param {Scene} scene
 */
function drawParticulars(character, scene) {
  const { uuid = "", shortName = "", pools = [], scars = [], notes = [] } = character ?? {};
  const made = scene.declared(uuid);
  const declared = made?.holds ? [`${made.attack} ${inWords(made, scene)}`.trim()] : [];
  const figures = pools.map(([label, left]) => `${label}\u00a0${left}`);
  const line = get("#particulars");
  line.textContent = line.title = [shortName, ...scars, ...figures, ...notes, ...declared].join(
    " · ",
  );
  get("#pools-left").textContent =
    [shortName, ...figures].join(" · ") || "Choose a character first.";
}

/**
 * While a tap that moves the turn is held up, the credit follows the prediction.
 * @param {boolean} isPredicted
 * @param {Character[]} acting
 */
function offerCredit(isPredicted, acting) {
  const [saved, predicted] = [get("#credit"), get("#credit-predicted")];
  const select = /** @type {HTMLSelectElement} */ (get("select", predicted));
  const offered = isPredicted ? acting : [];
  if (
    offered.map(({ uuid }) => uuid).join() !== [...select.options].map(({ value }) => value).join()
  ) {
    select.replaceChildren(...offered.map(({ uuid, shortName }) => new Option(shortName, uuid)));
  }
  saved.hidden = isPredicted;
  predicted.hidden = !offered.length;
  select.hidden = offered.length < 2;
  find("[name=attacker]", saved)?.toggleAttribute("disabled", isPredicted);
}
