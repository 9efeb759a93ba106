// A mob as its card holds it: a challenge for each attacker, which all share the defender's side. No DOM.

import { suffixOf } from "../taps/pairings.js";

/** @import { Challenge, Result, Side } from "./challenge.js" */

/**
 * @typedef {object} Line
 * @property {string} uuid
 * @property {Challenge} challenge
 * @property {"won" | "tied" | "lost"} thrown
 * @property {Result | null} tieGoesTo As the storyteller says, where no totals can.
 */

export class Mob {
  /** @type {Line[]} */
  lines = [];
  relents = false;
  #strikesAt = "";
  /** @type {Side | undefined} */
  #defending;

  /**
   * Each starts at Won. One who was there already keeps what has been set for her.
   * @param {{uuid: string, challenge: Challenge}[]} attackers
   */
  seat(attackers) {
    this.lines = attackers.map(({ uuid, challenge }) => {
      challenge.sides.defending = this.#defending ??= challenge.sides.defending;
      const line = this.lines.find((each) => each.challenge === challenge);
      return line ?? { uuid, challenge, thrown: "won", tieGoesTo: null };
    });
  }

  /** Any line's will do for the defender's side. */
  get first() {
    return this.lines[0].challenge;
  }

  /**
   * She bids a trait for each attacker, and relents to the last of them if she runs short.
   * @param {Line} line
   * @returns {Result | null} Null if they throw.
   */
  unthrown(line) {
    if (this.first.contestants.defending.losesChallenges) return "unopposed";
    const canBid = this.first.canBid("defending", this.lines.indexOf(line));
    return canBid && !this.relents ? null : "relented";
  }

  /**
   * @param {Line} line
   * @returns {Result | null} Null until she is told who took the tie.
   */
  result(line) {
    const { thrown, tieGoesTo, challenge } = line;
    return (
      this.unthrown(line) ?? (thrown === "tied" ? (challenge.tie()?.result ?? tieGoesTo) : thrown)
    );
  }

  get beaten() {
    return this.lines.filter((line) => this.result(line) === "lost");
  }

  get winners() {
    return this.lines.filter((line) => !["lost", "draw", null].includes(this.result(line)));
  }

  /** The one at whom she strikes back. */
  get struck() {
    const { beaten } = this;
    if (!this.first.sides.defending.attack) return undefined;
    return beaten.find(({ uuid }) => uuid === this.#strikesAt) ?? beaten[0];
  }

  /** At each of those whom she beat in turn, and then at nobody. */
  strikeNext() {
    const { beaten, struck, first } = this;
    const next = beaten[struck ? beaten.indexOf(struck) + 1 : 0];
    if (Boolean(next) !== Boolean(first.sides.defending.attack)) first.toggleStrikingBack();
    this.#strikesAt = next?.uuid ?? "";
  }

  /** One covers the whole throw, so an overbid must double every attacker. */
  get defendersRetests() {
    const offers = this.lines.map(({ challenge }) => challenge.retests("defending"));
    return offers[0].filter(({ id }) => offers.every((hers) => hers.some((r) => r.id === id)));
  }

  /** @returns {[levels: number, mark: string][]} Worst first. */
  get damage() {
    const dealt = this.winners.flatMap(({ challenge }) => {
      const { attack } = challenge.sides.attacking;
      return attack ? challenge.damage("attacking", attack) : [];
    });
    return this.first.terms.marks.flatMap((mark) => {
      const levels = dealt.reduce((sum, [more, its]) => sum + (its === mark ? more : 0), 0);
      return levels ? [[levels, mark]] : [];
    });
  }

  /** The tap's own fields. Null while a tie is undecided. */
  fields() {
    const fields = new URLSearchParams();
    const { struck } = this;
    for (const [number, line] of this.lines.entries()) {
      const [result, suffix] = [this.result(line), suffixOf(number)];
      if (!result) return null;
      const isTied = line.thrown === "tied" && !this.unthrown(line);
      for (const [name, value] of line.challenge.fields(result, isTied)) {
        const own = name.replace(/^(result|tied|attacking)/, `$1${suffix}`);
        if (!number || own !== name) fields.append(own, value);
      }
      fields.set(`attacker${suffix}`, line.uuid);
    }
    if (struck) fields.set("strikes_at", struck.uuid);
    else fields.delete("defending_attack");
    return fields;
  }
}
