// The damage that a hit names, before armor, soak or any other rule.

import { lastOf, presetOf } from "./labels.js";
import { pairingsOf } from "./pairings.js";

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
 * @returns {[uuid: string, marks: string[]][]} For each whom the tap concerns.
 */
export function woundsOf(fields, hit) {
  const targets = fields.getAll("target");
  if (fields.get("action") !== "challenge") {
    const wounds = [hit.action, "answer_duel"].includes(fields.get("action") ?? "");
    const marks = wounds ? marksOf(fields, hit) : [];
    return targets.map((uuid) => [uuid, marks]);
  }
  /** @type {(side: string, lands: boolean) => string[]} */
  const dealtBy = (side, lands) =>
    lands ? marksOf(new URLSearchParams({ preset: lastOf(fields, `${side}_attack`) }), hit) : [];
  return pairingsOf(fields).flatMap(({ uuid, result, side }) => [
    [targets[0], dealtBy(side, result !== "lost" && result !== "draw")],
    [
      uuid,
      dealtBy("defending", result === "lost" && ["", uuid].includes(lastOf(fields, "strikes_at"))),
    ],
  ]);
}

/**
 * @param {URLSearchParams} fields
 * @param {HitFields} hit
 * @returns {string[]} A mark for each box.
 */
function marksOf(fields, hit) {
  const preset = presetOf(fields);
  /** @param {string} name */
  const given = (name) =>
    lastOf(preset.name && hit.fromPreset.includes(name) ? preset.values : fields, name);
  return hit.damage.flatMap(({ mark, fields: names }) => {
    const count = Number(names.map(given).find(Boolean));
    return Array.from({ length: Math.min(count, MOST_MARKS) }, () => mark);
  });
}
