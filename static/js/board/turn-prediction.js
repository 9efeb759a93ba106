// Where play will stand once the waiting taps have gone. It only steps through the orders that the
// server sent, and each Pass names its turn, so it ends that one even if the prediction was wrong.

import { pairingsOf } from "../taps/pairings.js";
import { fieldsOf } from "../taps/queue.js";

/** @import { Newcomer } from "./newcomers.js" */

/**
 * @typedef {object} Turn
 * @property {string} slot
 * @property {string} name
 * @property {number} extra Zero, or which extra action it is.
 * @property {string[]} rows The UUIDs of those who take it.
 * @property {"up" | "due" | "acted" | "passed"} standing
 * @property {string} note
 * @property {number | null} typed
 * @property {number[] | null} rank The lower comes first. Null if dice will decide it.
 * @property {string} copyOf
 * @property {boolean} hidden
 * @property {string} side
 *
 * @typedef {object} Saved As the server last sent it.
 * @property {string} scene
 * @property {number} fight
 * @property {number} round
 * @property {boolean} fighting
 * @property {boolean} keepsTurns
 * @property {Turn[] | null} order Null if nobody knows it: dice or typed places will decide.
 * @property {Turn[] | null} next That of the next round.
 *
 * @typedef {{due: string[], acted: string[]}} Progress By slot. The first that is due is up.
 *
 * @typedef {object} Steps
 * @property {Progress[]} earlier Where the round stood before each waiting tap that passed the turn.
 * @property {Record<string, string>} typed By the name of its box in Places.
 * @property {boolean} isPredicted
 *
 * @typedef {Saved & Progress & Steps} Play
 * @typedef {(at: Play, sent: Record<string, string>) => Partial<Play> | null} Move
 */

/** @param {Turn[] | null} order */
function lineUp(order) {
  /** @param {Turn["standing"]} standing */
  const slots = (standing) =>
    (order ?? []).filter((turn) => turn.standing === standing).map(({ slot }) => slot);
  return { order, due: [...slots("up"), ...slots("due")], acted: slots("acted"), earlier: [] };
}

/** @type {(at: Play, now: Progress) => Partial<Play>} */
const passing = ({ due, acted, earlier }, now) => ({
  ...now,
  earlier: now.due[0] === due[0] ? earlier : [...earlier, { due, acted }],
});

/** @type {(slots: string[], slot: string) => string[]} */
const without = (slots, slot) => slots.filter((each) => each !== slot);

const UNKNOWN = { next: null, ...lineUp(null) };

/**
 * Each gives what changes, or null if the tap does not fit: it has applied, or will be refused.
 * @type {Record<string, Move>}
 */
const MOVES = {
  next_round: (at) => ({ round: at.round + 1, ...lineUp(at.fighting ? at.next : null) }),
  start_fight: (at) =>
    at.fighting ? null : { fight: at.fight + 1, round: 1, fighting: true, ...lineUp(at.next) },
  end_fight: (at) => (at.fighting ? { fighting: false, typed: {}, ...UNKNOWN } : null),
  end_turn: (at, { slot }) =>
    at.due.includes(slot)
      ? passing(at, { due: without(at.due, slot), acted: [...at.acted, slot] })
      : null,
  turn_back({ due, acted, earlier }, { slot }) {
    if (slot !== (due[0] ?? "")) return null;
    if (earlier.length) return { ...earlier.at(-1), earlier: earlier.slice(0, -1) };
    return acted.length ? { due: [...acted.slice(-1), ...due], acted: acted.slice(0, -1) } : null;
  },
  move_turn(at, { slot, after }) {
    if (!at.order?.some((turn) => turn.slot === slot)) return null;
    const due = without(at.due, slot);
    due.splice(due.indexOf(after) + 1, 0, slot);
    return passing(at, { due, acted: without(at.acted, slot) });
  },
  places(at, sent) {
    const edited = Object.entries(sent).filter(
      ([name, place]) => name.startsWith("place_") && place !== sent[`initial-${name}`],
    );
    return { typed: { ...at.typed, ...Object.fromEntries(edited) }, ...UNKNOWN };
  },
  turns_on: (at) => (at.keepsTurns ? null : { keepsTurns: true, ...UNKNOWN }),
  turns_off: (at) => (at.keepsTurns ? { keepsTurns: false, ...UNKNOWN } : null),
};

/**
 * A challenge names each action that it uses, as a UUID and a slot. Copies keep their turn until
 * the last has acted.
 * @param {Play} at
 * @param {string} used
 * @returns {Play}
 */
function useAction(at, used) {
  const [uuid, slot] = used.split(" ");
  const turn = at.order?.find((each) => each.slot === slot);
  if (!(at.order && turn?.rows.includes(uuid) && at.due.includes(slot))) return at;
  const rows = without(turn.rows, uuid);
  const change = rows.length
    ? { order: at.order.map((each) => (each === turn ? { ...turn, rows } : each)) }
    : MOVES.end_turn(at, { slot });
  return { ...at, ...change, isPredicted: true };
}

/**
 * The slot of her next action, if she has one left.
 * @param {Play} play
 * @param {string} uuid
 */
export const nextSlotOf = ({ due, order }, uuid) =>
  due.find((slot) => order?.some((turn) => turn.slot === slot && turn.rows.includes(uuid)));

/**
 * Names, in a challenge's tap, each action that it uses.
 * @param {URLSearchParams} fields
 * @param {Play} play
 */
export function addUses(fields, play) {
  const striking = fields.has("defending_attack") ? fields.getAll("target") : [];
  for (const uuid of [...pairingsOf(fields).map((each) => each.uuid), ...striking]) {
    const slot = nextSlotOf(play, uuid);
    if (slot) fields.append("uses", `${uuid} ${slot}`);
  }
}

/** @param {string} action */
export const movesPlay = (action) => Object.hasOwn(MOVES, action);

/**
 * @param {Saved} saved
 * @param {{body: string, newcomers?: Newcomer[]}[]} taps Oldest first.
 * @returns {Play}
 */
export function predict(saved, taps) {
  const typed = (saved.order ?? []).map(({ slot, typed }) => [
    `place_${slot.split(".")[0]}`,
    String(typed ?? ""),
  ]);
  /** @type {Play} */
  let at = {
    ...saved,
    ...lineUp(saved.order),
    typed: Object.fromEntries(typed),
    isPredicted: false,
  };
  for (const tap of taps.filter((each) => fieldsOf(each).get("scene") === saved.scene)) {
    at = turnsOf(tap.newcomers ?? []).reduce(join, at);
    const sent = Object.fromEntries(fieldsOf(tap));
    if (sent.fight !== String(at.fight) || sent.round !== String(at.round)) continue;
    at = fieldsOf(tap).getAll("uses").reduce(useAction, at);
    const change = movesPlay(sent.action) && MOVES[sent.action](at, sent);
    if (change) at = { ...at, ...change, isPredicted: true };
  }
  return at;
}

/**
 * The order as it will stand. Those still to act fill the same places, in the order in which they will.
 * @param {Play} play
 * @returns {(Turn & {hasMoved: boolean})[]}
 */
export function standings({ order, due, acted }) {
  const coming = due.flatMap((slot) => order?.find((turn) => turn.slot === slot) ?? []);
  return (order ?? []).map((each) => {
    const turn = (due.includes(each.slot) && coming.shift()) || each;
    let { standing } = turn;
    if (due.includes(turn.slot)) standing = turn.slot === due[0] ? "up" : "due";
    else if (acted.includes(turn.slot)) standing = "acted";
    return { ...turn, standing, hasMoved: standing !== turn.standing };
  });
}

/**
 * Copies of a minor NPC take one turn together.
 * @param {Newcomer[]} newcomers
 */
function turnsOf(newcomers) {
  /** @type {Map<string, Turn>} */
  const turns = new Map();
  for (const { uuid, name, copyOf, rank, hidden, side } of newcomers) {
    const group = turns.get(copyOf || uuid);
    const rows = [...(group?.rows ?? []), uuid];
    turns.set(copyOf || uuid, {
      ...{ slot: `${rows[0]}.0`, name: group ? `${copyOf} ×${rows.length}` : name, rows },
      ...{ extra: 0, standing: "due", note: "joining", typed: null, rank, copyOf, hidden, side },
    });
  }
  return [...turns.values()];
}

/** @type {(a: Turn, b: Turn | undefined) => boolean} */
function comesBefore({ rank }, other) {
  const theirs = other?.rank;
  if (!rank || !theirs) return false;
  const differs = rank.findIndex((figure, at) => figure !== theirs[at]);
  return differs >= 0 && rank[differs] < theirs[differs];
}

/**
 * @template T
 * @param {T[]} list
 * @param {T} item
 * @param {(each: T) => boolean} isLater
 */
function inserted(list, item, isLater) {
  const place = list.findIndex(isLater);
  return place < 0 ? [...list, item] : [...list.slice(0, place), item, ...list.slice(place)];
}

/**
 * @param {Turn[]} order
 * @param {Turn} turn
 */
function seated(order, turn) {
  if (order.some(({ rows }) => rows.includes(turn.rows[0]))) return order;
  const group = order.find(
    (each) => each.copyOf && each.copyOf === turn.copyOf && each.hidden === turn.hidden,
  );
  if (!group) return inserted(order, turn, (each) => comesBefore(turn, each));
  const rows = [...group.rows, ...turn.rows];
  return order.map((each) =>
    each === group ? { ...group, rows, name: `${group.copyOf} ×${rows.length}` } : each,
  );
}

/**
 * @param {Play} at
 * @param {Turn} turn
 * @returns {Play}
 */
function join(at, turn) {
  // Whoever was to start the next round may no longer come first.
  const unstarted = at.next?.map((each) =>
    each.standing === "up" ? { ...each, standing: /** @type {const} */ ("due") } : each,
  );
  const next = turn.rank && unstarted ? seated(unstarted, turn) : null;
  if (!(at.fighting && at.keepsTurns && at.order)) return { ...at, next };
  const named = new Map(at.order.map((each) => [each.slot, each]));
  const hasMissed =
    at.acted.length > 0 && comesBefore(turn, named.get(at.due[0] ?? at.acted.at(-1)));
  const order = seated(
    at.order,
    hasMissed ? { ...turn, standing: "passed", note: "too late to act" } : turn,
  );
  const isDue = order.length > at.order.length && !hasMissed;
  const due = isDue
    ? inserted(at.due, turn.slot, (slot) => comesBefore(turn, named.get(slot)))
    : at.due;
  return { ...at, order, next, due, isPredicted: at.isPredicted || order !== at.order };
}
