// The attackers that a challenge's tap names. See larp/taps/challenge_fields.py.

import { lastOf } from "./labels.js";

/** @param {number} number From zero. */
export const suffixOf = (number) => (number ? `_${number + 1}` : "");

/**
 * `side` starts the names of her own fields.
 * @param {URLSearchParams} fields
 */
export function pairingsOf(fields) {
  const found = [];
  for (let suffix = ""; lastOf(fields, `attacker${suffix}`); suffix = suffixOf(found.length)) {
    const [uuid, result] = ["attacker", "result"].map((name) => lastOf(fields, name + suffix));
    found.push({ uuid, result, side: `attacking${suffix}` });
  }
  return found;
}
