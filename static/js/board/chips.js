// Drawing in place, so that an update takes neither the focus nor a press from under a finger.

import { all, element } from "../dom.js";

/** @typedef {{id: string, label: string, hint?: string, isOn: boolean}} Chip */

/**
 * @param {HTMLElement} place
 * @param {string} text
 */
export function setText(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/**
 * @param {HTMLElement} place
 * @param {Chip[]} chips
 * @param {string} ifNone
 */
export function drawChips(place, chips, ifNone) {
  const drawn = new Map(all("button", place).map((button) => [button.dataset.chip, button]));
  const buttons = chips.map(({ id, label, hint, isOn }) => {
    const button = drawn.get(id) ?? element("button", { type: "button", className: "chip" });
    button.dataset.chip = id;
    button.setAttribute("aria-pressed", String(isOn));
    if (hint) button.dataset.hint = hint;
    else delete button.dataset.hint;
    setText(button, label);
    return button;
  });
  const isSame =
    buttons.length === drawn.size && buttons.every((b, at) => place.children[at] === b);
  if (!isSame) place.replaceChildren(...buttons);
  place.dataset.ifNone = ifNone;
}

/** @param {{uuid: string, shortName: string}[]} characters */
export const optionsFor = (characters) =>
  characters.map(({ uuid, shortName }) => ({ value: uuid, label: shortName }));

/**
 * @param {HTMLElement} place A select.
 * @param {{value: string, label: string}[]} options
 * @param {string} value
 */
export function drawOptions(place, options, value) {
  const select = /** @type {HTMLSelectElement} */ (place);
  const drawn = [...select.options].map(({ value, text }) => ({ value, label: text }));
  if (JSON.stringify(drawn) !== JSON.stringify(options))
    select.replaceChildren(...options.map((each) => new Option(each.label, each.value)));
  if (select.value !== value) select.value = value;
}
