// What a mob's card says. No DOM.

import { nameOf, ROLES } from "./challenge.js";

/** @import { Chip } from "./chips.js" */
/** @import { Line, Mob } from "./mob.js" */

const COUNTS = ["Two", "Three", "Four", "Five"];
const THROWS = { won: "Won", tied: "Tied", lost: "Lost" };
/** @type {Record<string, string>} */
const TIES = { won: "wins", lost: "loses", draw: "draws" };

/** @type {(mob: Mob, defender: string) => string} */
export const titleOf = ({ lines: { length } }, defender) =>
  `${COUNTS[length - 2] ?? length} attack ${defender}`;

/**
 * The totals, and her attack or what a tie has made of them.
 * @type {(mob: Mob, line: Line) => string}
 */
export function aboutLine(mob, line) {
  const { attack } = line.challenge.sides.attacking;
  const totals = ROLES.map((role) => line.challenge.total(role));
  const figures = totals.includes(null) ? "" : totals.join("\u00a0to\u00a0");
  const tie = line.thrown === "tied" && TIES[mob.result(line) ?? ""];
  return [figures, tie || (attack ? nameOf(attack) : "No damage")].filter(Boolean).join(" · ");
}

/** @type {(mob: Mob, line: Line, attacker: string, defender: string) => Chip[]} */
export function buttonsFor(mob, line, attacker, defender) {
  if (mob.unthrown(line)) return [];
  const [kind, labels] = mob.result(line)
    ? ["throw", THROWS]
    : ["tie", { won: attacker, draw: "Draw", lost: defender }];
  return Object.entries(labels).map(([id, label]) => ({
    id: `${kind} ${id}`,
    label,
    isOn: id === line.thrown,
  }));
}

/**
 * The one thing that she most needs to know first, if there is any.
 * @param {Mob} mob
 * @param {Map<string, string>} names
 * @param {string} defender
 * @param {{hasActed: boolean, woundsWait: boolean}} circumstances
 */
export function remarkOn(mob, names, defender, { hasActed, woundsWait }) {
  for (const line of mob.lines) {
    const [name, { hindrance }] = [names.get(line.uuid), line.challenge.contestants.attacking];
    if (!mob.result(line)) return `Who won ${name}’s tie?`;
    if (hindrance) return `${name} cannot act: ${hindrance}.`;
    if (!line.challenge.canBid("attacking")) return `${name} has too few traits to bid.`;
  }
  const unthrown = mob.lines.filter((line) => mob.unthrown(line));
  const whom = unthrown.map(({ uuid }) => names.get(uuid)).join(", ");
  if (mob.first.contestants.defending.losesChallenges) return `${defender} is down.`;
  if (whom) return mob.relents ? `${defender} relents.` : `Out of traits, so relents to ${whom}.`;
  if (hasActed && mob.struck) return `${defender} has no action left.`;
  return woundsWait ? "The totals leave out wounds that are not sent yet." : "";
}

/**
 * Its button's text; and what its tap is called while it waits, in the queue and on her row.
 * @param {Mob} mob
 */
export function labelsFor({ damage, winners, lines }) {
  const brief = damage.map((each) => each.join(" ")).join(" + ") || "no damage";
  return {
    text: `Enter: ${brief}`,
    label: `Mob of ${lines.length} (${winners.length} won)`,
    brief,
  };
}
