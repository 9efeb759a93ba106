// The damage that a hit names, before armor, soak or any other rule.

import { lastOf, presetOf } from "./labels.js";

/**
 * @typedef {object} HitFields
 * @property {string} action
 * @property {{mark: string, fields: string[]}[]} damage Of the fields, the first given counts.
 * @property {string[]} fromPreset
 */

// More than any track holds, so that a mistyped figure costs nothing to draw.
const MOST_MARKS = 200;

/**
 * @param {URLSearchParams} fields
 * @param {HitFields} hit
 * @returns {string[]} A mark for each box.
 */
export function marksOf(fields, hit) {
  if (fields.get("action") !== hit.action) return [];
  const preset = presetOf(fields);
  /** @param {string} name */
  const given = (name) =>
    lastOf(preset.name && hit.fromPreset.includes(name) ? preset.values : fields, name);
  return hit.damage.flatMap(({ mark, fields: names }) => {
    const count = Number(names.map(given).find(Boolean));
    return Array.from({ length: Math.min(count, MOST_MARKS) }, () => mark);
  });
}
