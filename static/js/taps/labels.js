// What a tap is called while it waits, from the words that the server gave its form and button.

/** @import { Arrival } from "../board/newcomers.js" */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} [one] The unit of a number.
 * @property {string} [many]
 * @property {string} [prefix]
 * @property {Record<string, string>} [choices]
 * @property {boolean} [person] Its value is a seat.
 *
 * @typedef {object} Form
 * @property {string} label
 * @property {Field[]} fields
 * @property {string[]} needs The fields that must be filled in.
 * @property {string[]} [fromPreset] The fields that a preset outranks.
 * @property {boolean} [isHit]
 * @property {Record<string, Record<string, Arrival[]>>} [adds]
 * @property {number} [mostCopies]
 *
 * @typedef {object} Names Each gives "" for someone whom the page does not know.
 * @property {(uuid: string) => string} ofTarget
 * @property {(seat: string) => string} ofSeat
 * @property {(slot: string) => string} ofTurn
 */

const MOST_NAMED = 4;

/**
 * A quick button's value comes after its box, and outranks it.
 * @param {URLSearchParams} fields
 * @param {string} name
 */
export const lastOf = (fields, name) => fields.getAll(name).at(-1)?.trim() ?? "";

/** @param {URLSearchParams} fields */
export function presetOf(fields) {
  const [name, values] = lastOf(fields, "preset").split("\t");
  return { name, values: new URLSearchParams(values) };
}

/** @param {string[]} names */
export function listed(names) {
  return names.length > MOST_NAMED
    ? `${names.length} characters`
    : names.filter(Boolean).join(", ");
}

/**
 * @param {URLSearchParams} fields
 * @param {{label?: string, brief?: string}} button With a label, it is a whole command.
 * @param {Form | null} form
 * @param {Names} names
 */
export function labelsOf(fields, button, form, names) {
  const whom = fields.get("slot")
    ? names.ofTurn(lastOf(fields, "slot"))
    : listed(fields.getAll("target").map(names.ofTarget));
  const name = button.label || form?.label || lastOf(fields, "power") || "Entry";
  const details = (button.label || !form ? besideButton : filledIn)(fields, names, form);
  const what = details.length ? `${name} (${details.join(", ")})` : name;
  const weapon = fields.has("amount") && button.label ? presetOf(fields).name : "";
  const brief = button.brief
    ? `${weapon} ${button.brief}`.trim()
    : form?.isHit && details.join(", ");
  return { label: whom ? `${what}: ${whom}` : what, brief: brief || what };
}

/**
 * @param {URLSearchParams} fields
 * @param {Names} names
 */
function besideButton(fields, names) {
  const [receiver, earlier] = [
    names.ofSeat(lastOf(fields, "seat")),
    names.ofTurn(lastOf(fields, "after")),
  ];
  const weapon = fields.has("amount") ? presetOf(fields).name : "";
  return [weapon, receiver && `on ${receiver}`, earlier && `after ${earlier}`].filter(Boolean);
}

/**
 * @param {URLSearchParams} fields
 * @param {Names} names
 * @param {Form | null} form
 */
function filledIn(fields, names, form) {
  const preset = presetOf(fields).name;
  const typed = (form?.fields ?? []).filter(
    ({ name }) => !(preset && form?.fromPreset?.includes(name)),
  );
  return [preset, ...typed.map((field) => inWords(field, fields, names))].filter(Boolean);
}

/**
 * @param {Field} field
 * @param {URLSearchParams} fields
 * @param {Names} names
 */
function inWords({ name, one, many, prefix = "", choices, person }, fields, names) {
  const value = lastOf(fields, name);
  if (!value) return "";
  if (person) {
    const whom = listed(fields.getAll(name).filter(Boolean).map(names.ofSeat));
    return whom && `on ${whom}`;
  }
  if (choices) return choices[value] ?? "";
  return many ? `${value} ${value === "1" ? one : many}` : prefix + value;
}
