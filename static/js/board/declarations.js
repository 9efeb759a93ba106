// What each will do: as the server last sent it, and as the waiting taps will leave it. No DOM.

import { fieldsOf } from "../taps/queue.js";

/**
 * @typedef {object} Declaration
 * @property {number} fight
 * @property {number} round
 * @property {string} at A UUID, or empty.
 * @property {string} category Empty for what is not played as a challenge.
 * @property {string} attack
 * @property {string} gift
 * @property {boolean} defends
 * @property {string} words
 * @property {boolean} holds Not if its target has since fallen, left or been hidden.
 * @property {boolean} [waits] Its tap has yet to be saved.
 *
 * @typedef {object} Declarer
 * @property {string} uuid
 * @property {boolean} isAsked She is a player's character, and players make entries.
 * @property {Declaration | null} last For this round, or else her last in this fight.
 */

/** @param {URLSearchParams} fields */
export const declares = (fields) =>
  ["declare", "declare_again"].includes(fields.get("action") ?? "");

/**
 * Each one's last, by her UUID.
 * @param {Declarer[]} saved
 * @param {{body: string}[]} taps Those of this scene, oldest first.
 */
export function lastDeclared(saved, taps) {
  const last = new Map(saved.flatMap(({ uuid, last }) => (last ? [[uuid, last]] : [])));
  for (const fields of taps.map(fieldsOf).filter(declares)) {
    const when = { fight: Number(fields.get("fight")), round: Number(fields.get("round")) };
    for (const uuid of fields.getAll("target")) {
      const was = last.get(uuid);
      const now =
        fields.get("action") === "declare" ? planOf(fields, uuid) : canRepeat(was, when) && was;
      if (now) last.set(uuid, { ...now, ...when, waits: true });
    }
  }
  return last;
}

/**
 * @param {Declaration | undefined} last
 * @param {{fight: number, round: number}} now
 */
export const canRepeat = (last, { fight, round }) =>
  Boolean(last?.holds && last.fight === fight && last.round < round);

/**
 * @param {URLSearchParams} fields
 * @param {string} uuid Who declares.
 */
function planOf(fields, uuid) {
  const given = (/** @type {string} */ name) => fields.get(name)?.trim() ?? "";
  const none = {
    at: "",
    category: "",
    attack: "",
    gift: "",
    defends: false,
    words: "",
    holds: true,
  };
  if (given("defends")) return { ...none, defends: true };
  if (given("words")) return { ...none, words: given("words") };
  const [at, gift] = [given("at"), given("gift")];
  if (!at || at === uuid) return gift ? { ...none, gift } : null;
  return { ...none, at, gift, category: given("category"), attack: given("attack").split("\t")[0] };
}
