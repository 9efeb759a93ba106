// What the challenge's card says. No DOM.

import { ABILITY, nameOf, ROLES } from "./challenge.js";

/** @import { Attack, Challenge, Result, Role } from "./challenge.js" */
/** @import { Chip } from "./chips.js" */

/** @typedef {Record<Role, string>} Names */

const LONGEST_ON_A_BUTTON = 6;

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {number} traits */
const signed = (traits) => (traits < 0 ? `−${-traits}` : traits ? `+${traits}` : "");

/**
 * @param {Challenge} challenge
 * @param {Role} role
 * @param {Attack} attack
 */
export function damageOf(challenge, role, attack) {
  const parts = challenge.damage(role, attack).map(([levels, mark]) => `${levels} ${mark}`);
  return parts.join(" + ") + (attack.figures.silver ? ", silver" : "");
}

/** @type {typeof damageOf} */
export const chipOf = (challenge, role, attack) =>
  `${nameOf(attack)} · ${damageOf(challenge, role, attack).replace("aggravated", "agg")}`;

/**
 * What she can tick: her retests, and the scars and powers that count only sometimes.
 * @param {Challenge} challenge
 * @param {Role} role
 * @returns {Chip[]}
 */
export function ticksOf(challenge, role, retests = challenge.retests(role)) {
  const side = challenge.sides[role];
  const chips = retests.map(({ id, name, left, cost }) => ({
    id: `retest ${id}`,
    label: cost ? `${name} · ${cost}` : `${name} ${left ?? ""}`.trim(),
    isOn: side.retests.includes(id),
  }));
  const bonuses = challenge.standing(role).bonuses.map(({ name, when, traits }) => ({
    id: `bonus ${name}`,
    label: `${name} ${signed(traits)}`.trim(),
    hint: when,
    isOn: side.bonuses.includes(name),
  }));
  // The row scrolls, and these are easier to forget than Luck or an overbid.
  const abilities = retests.filter(({ id }) => id.startsWith(ABILITY)).length;
  return [...chips.slice(0, abilities), ...bonuses, ...chips.slice(abilities)];
}

/**
 * It follows the challenger's name.
 * @param {Challenge} challenge
 * @param {Names} names
 */
export function titleOf({ isPhysical, category, sides }, { defending }) {
  if (!isPhysical) return `challenges ${defending}: ${capital(category)}`;
  return `${sides.attacking.attack ? "attacks" : "challenges"} ${defending}`;
}

/**
 * The one thing that she most needs to know first, if there is any.
 * @param {Challenge} challenge
 * @param {Names} names
 * @param {{asksWhoWon: boolean, hasActed: boolean, woundsWait: boolean}} circumstances
 */
export function remarkOn(challenge, names, { asksWhoWon, hasActed, woundsWait }) {
  const { attacking, defending } = challenge.contestants;
  const tooFew = `too few ${capital(challenge.category)} traits to bid`;
  if (asksWhoWon) return "Who won the tie?";
  if (attacking.hindrance) return `${names.attacking} cannot act: ${attacking.hindrance}.`;
  if (!challenge.canBid("attacking")) return `${names.attacking} has ${tooFew}.`;
  if (defending.losesChallenges) return `${names.defending} is down, and loses with no throw.`;
  if (!challenge.canBid("defending")) return `${names.defending} has ${tooFew}.`;
  if (hasActed && challenge.sides.defending.attack) return `${names.defending} has no action left.`;
  return woundsWait ? "The totals leave out wounds that are not sent yet." : "";
}

/**
 * A long name would push the outcome off its button.
 * @param {string} name
 * @param {string} outcome
 */
export const resultOf = (name, outcome) =>
  name.length > LONGEST_ON_A_BUTTON ? capital(outcome) : `${name} ${outcome}`;

/**
 * What that result does, in a few words.
 * @param {Challenge} challenge
 * @param {Result} result
 */
export function effectOf(challenge, result) {
  const { gift, sides, x } = challenge;
  if (result === "draw") return "nothing lands";
  const role = result === "lost" ? "defending" : "attacking";
  const { attack } = sides[role];
  if (attack) return (result === "lost" ? "takes " : "") + damageOf(challenge, role, attack);
  if (gift && result !== "lost") return gift.name + (gift.mostX ? `, X ${x}` : "");
  const loser = result === "lost" ? "attacking" : "defending";
  const lost = challenge.loses(loser, result);
  const traits = lost > 1 ? `${lost} traits` : sides[loser].trait || "a trait";
  if (!lost) return result === "lost" ? "nothing lands" : "no damage";
  return result === "lost" ? `loses ${traits}` : `takes ${traits}`;
}

/**
 * Who would take it, and why.
 * @param {Challenge} challenge
 * @param {Names} names
 */
export function tieOf(challenge, names) {
  const tie = challenge.tie();
  if (!tie) return "asks who won";
  const totals = ROLES.map((role) => challenge.total(role) ?? 0).sort((a, b) => b - a);
  const winner = { won: names.attacking, lost: names.defending }[String(tie.result)] ?? "a draw";
  const why = { totals: totals.join("\u00a0to\u00a0"), wound: "by wounds", power: "by a power" }[
    tie.by
  ];
  return `${winner}, ${why}`;
}

/**
 * What its tap is called while it waits: in the queue, before the defender's name; and on her row.
 * @param {Challenge} challenge
 * @param {Names} names
 * @param {Result} result
 */
export function labelsFor(challenge, { attacking }, result) {
  const { attack } = challenge.sides.attacking;
  const used = attack ? nameOf(attack) : (challenge.gift?.name ?? capital(challenge.category));
  const outcome = { lost: "lost", draw: "drew" }[String(result)] ?? "won";
  const brief =
    outcome === "won" && attack ? effectOf(challenge, result) : `${attacking} ${outcome}`;
  return { label: `${attacking} ${outcome} (${used})`, brief };
}
