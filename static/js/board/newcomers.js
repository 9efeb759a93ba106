// Those whom a tap adds to the scene. The page chooses their UUIDs, so that they can be hit meanwhile.

import { newUuid } from "../random.js";
import { lastOf } from "../taps/labels.js";

/** @import { Contestant } from "./challenge.js" */
/** @import { Form } from "../taps/labels.js" */

/**
 * @typedef {[name: string, summary: string, value: string]} Weapon
 *
 * @typedef {object} Arrival What it lacks comes from the tap's fields. See larp/taps/newcomers.py.
 * @property {string} kind
 * @property {boolean} minor
 * @property {number[] | null} rank
 * @property {Weapon[]} attacks
 * @property {Contestant | null} [contestant]
 * @property {string} [name]
 * @property {number} [count]
 * @property {string} [side]
 * @property {boolean} [hidden]
 * @property {string} [block]
 * @property {string} [uuid] She is on the roster already.
 *
 * @typedef {object} Newcomer
 * @property {string} uuid
 * @property {string} name The server numbers copies, after any that others have added meanwhile.
 * @property {string} kind
 * @property {string} copyOf
 * @property {string} side
 * @property {boolean} hidden
 * @property {number[] | null} rank
 * @property {Weapon[]} attacks
 * @property {Contestant | null} [contestant]
 */

/**
 * It writes their UUIDs into the fields.
 * @param {URLSearchParams} fields
 * @param {Form | null} form
 * @returns {Newcomer[]}
 */
export function identify(fields, form) {
  const ways = Object.entries(form?.adds ?? {});
  const arrivals = ways.map(([field, byValue]) => byValue[lastOf(fields, field)]).find(Boolean);
  if (!arrivals) return [];
  // A dialog that has come back refused has its UUIDs already, and taps may have named them.
  const earlier = fields.getAll("newcomer");
  for (const name of ["newcomer", "newcomer_block"]) fields.delete(name);

  return arrivals.flatMap(({ kind, minor, block, uuid: own, ...given }) => {
    const { rank, attacks, contestant } = given;
    const name = given.name ?? lastOf(fields, "name");
    const count =
      given.count ?? Math.min(Number(lastOf(fields, "count") || 1), form?.mostCopies ?? 1);
    const side = given.side ?? (fields.has("npc") ? "foes" : "allies");
    const hidden = given.hidden ?? fields.get("reveal") === "hidden";
    return Array.from({ length: count }, (_, place) => {
      const uuid = own ?? earlier.shift() ?? newUuid();
      if (!own) fields.append("newcomer", uuid);
      if (block) fields.append("newcomer_block", block);
      const numbered = count > 1 ? `${name} (${place + 1} of ${count})` : name;
      return {
        uuid,
        name: numbered,
        kind,
        copyOf: minor ? name : "",
        side,
        hidden,
        rank,
        attacks,
        contestant,
      };
    });
  });
}

/**
 * Until the server names them, copies go by the last word of their name, and their number.
 * @param {Newcomer} newcomer
 */
export const shortNameOf = ({ name }) => name.replace(/^.* (?=\S+ \(\d+ of \d+\)$)/, "");
