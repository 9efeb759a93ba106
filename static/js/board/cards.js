// What the panel shows: a challenge's card, a mob's, or the weapons.

import { all, find, get } from "../dom.js";
import { arm } from "../presses.js";
import { ChallengeCard } from "./challenge-card.js";
import { MobCard } from "./mob-card.js";

/** @import { Matchup, Sides } from "./matchup.js" */

/**
 * @param {Matchup} matchup
 * @returns {() => void} To call once the board has changed.
 */
export function cards(matchup) {
  if (!find("#challenge-results")) return () => {};
  const [single, mob] = [new ChallengeCard(matchup), new MobCard(matchup)];
  /** @type {HTMLElement | undefined} */
  let wasLive;
  let wereChosen = "";
  return () => {
    const sides = matchup.sides();
    const card = sides && (sides.attackers.length > 1 ? mob : single);
    for (const each of [single, mob]) each.draw(each === card ? sides : null);
    document.body.classList.toggle("challenging", Boolean(sides?.defender));
    markRows(sides?.defender ? sides : null);

    // They share a place, so a tap that was meant for one must miss what has come instead of it.
    const live = card ? (sides.defender ? card.results : undefined) : get("#weapons");
    const rows = matchup.rows;
    const isUnasked = card
      ? !rows || rows === wereChosen
      : rows && wereChosen && !matchup.isJustAHit;
    if (live && live !== wasLive && isUnasked) arm(live);
    [wasLive, wereChosen] = [live, rows];
  };
}

/** @param {Sides | null} sides */
function markRows(sides) {
  const attacking = new Set(sides?.attackers.map(({ uuid }) => `row-${uuid}`));
  for (const row of all("#cast li")) {
    row.classList.toggle("attacking", attacking.has(row.id));
    row.classList.toggle("attacked", row.id === `row-${sides?.defender?.uuid}`);
  }
}
