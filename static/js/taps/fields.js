// A form's fields, as a tap sends them.

import { all, find } from "../dom.js";
import { lastOf, presetOf } from "./labels.js";

/** @import { Form } from "./labels.js" */

/**
 * A button's own command outranks the form around it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function fieldsToSend(form, button) {
  const fields = new URLSearchParams(
    [...new FormData(form)].map(([name, value]) => [name, String(value)]),
  );
  fields.delete("csrfmiddlewaretoken");
  if (!(button instanceof HTMLButtonElement && button.name)) return fields;
  const own = new URLSearchParams(
    button.name === "do" ? button.value : { [button.name]: button.value },
  );
  for (const name of own.keys()) fields.delete(name);
  for (const [name, value] of own) fields.append(name, value);
  return fields;
}

/**
 * @param {HTMLFormElement} form
 * @param {Form} described
 * @param {URLSearchParams} fields
 */
export function firstGap(form, { needs }, fields) {
  const preset = presetOf(fields).values;
  const inputs = /** @type {HTMLInputElement[]} */ (
    all(".field:not([hidden]) :is(input, select)", form)
  );
  const input = inputs.find(
    ({ name, validity }) =>
      (needs.includes(name) && !preset.has(name) && !lastOf(fields, name)) || !validity.valid,
  );
  if (!input) return null;
  const label = find("label, legend", input.closest(".field") ?? form)?.textContent.trim();
  const { validationMessage } = input;
  return {
    input,
    message: validationMessage ? `${label}: ${validationMessage}` : `“${label}” is needed first.`,
  };
}

/**
 * Whose taps this page sends. A player's can change, so it is read each time.
 */
export function member() {
  return (
    document.body.dataset.member ??
    /** @type {HTMLInputElement | null} */ (find("[name=member]"))?.value ??
    ""
  );
}
