// Who has declared an attack on the same target, and the order of turns with each mob as one. No DOM.

/** @import { Play, Turn } from "./turn-prediction.js" */

/**
 * @typedef {object} Mob
 * @property {string} at
 * @property {{uuid: string, slot: string}[]} members In the order of turns, each with her next action.
 */

/**
 * Extra actions come after everyone's first, so they make mobs of their own.
 * @param {Play} play
 * @param {(uuid: string) => string | undefined} targetOf Whom she will attack, if she may join a mob.
 * @param {number} most
 * @returns {Mob[]}
 */
export function mobsIn({ order, due }, targetOf, most) {
  /** @type {Map<string, Mob>} */
  const mobs = new Map();
  const seen = new Set();
  const turns = due.flatMap((slot) => order?.find((turn) => turn.slot === slot) ?? []);
  for (const { slot, rows, extra } of turns) {
    for (const uuid of rows.filter((each) => !seen.has(each))) {
      seen.add(uuid);
      const at = targetOf(uuid);
      if (!at) continue;
      const mob = mobs.get(`${at} ${extra}`) ?? { at, members: [] };
      if (mob.members.length < most) mob.members.push({ uuid, slot });
      mobs.set(`${at} ${extra}`, mob);
    }
  }
  return [...mobs.values()].filter(({ members }) => members.length > 1);
}

/**
 * Each mob stands where the first of them would.
 * @template {Turn} T
 * @param {T[]} turns
 * @param {Mob[]} mobs
 * @param {(uuid: string) => string} nameOf
 * @returns {(T & {on?: string})[]}
 */
export function withMobs(turns, mobs, nameOf) {
  /** @type {(turn: T, rows: string[]) => T} */
  const of = (turn, rows) => ({ ...turn, rows, name: rows.map(nameOf).join(", ") });
  return turns.flatMap((turn) => {
    /** @type {(T & {on?: string})[]} */
    const parts = [];
    /** @type {string[]} */
    const alone = [];
    for (const uuid of turn.rows) {
      const mob = mobs.find((m) => m.members.some((e) => e.uuid === uuid && e.slot === turn.slot));
      const rows = mob?.members.map((each) => each.uuid) ?? [];
      if (!mob) alone.push(uuid);
      else if (rows[0] === uuid) parts.push({ ...of(turn, rows), on: nameOf(mob.at) });
    }
    if (alone.length === turn.rows.length) return [turn];
    if (alone.length) parts.push(of(turn, alone));
    parts.sort((a, b) => turn.rows.indexOf(a.rows[0]) - turn.rows.indexOf(b.rows[0]));
    return parts.map((part, at) => (at ? { ...part, standing: "due" } : part));
  });
}
