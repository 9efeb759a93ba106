// A challenge as the card holds it: totals, the tie, what can be ticked, and the tap. No DOM.
// The figures are the server's. See rules/core/challenges.py.

import { pairingsOf } from "../taps/pairings.js";
import { fieldsOf } from "../taps/queue.js";

/**
 * @typedef {{id: string, name: string, left: number | null, cost: string}} Retest
 * @typedef {Record<string, string | number | boolean>} Figures
 * @typedef {{figures: Figures, traits: number, ability: string, natural: boolean}} Attack
 * @typedef {{name: string, cost: string, ability: string, mostX: number}} Gift
 * @typedef {{name: string, when: string, traits: number, winsTies: boolean}} Bonus
 *
 * @typedef {object} Standing
 * @property {number | null} total
 * @property {number | null} left
 * @property {string[]} traits
 * @property {boolean} winsTies
 * @property {Retest[]} retests
 * @property {Retest[]} defendingRetests
 * @property {Bonus[]} bonuses
 * @property {Gift[]} gifts
 *
 * @typedef {object} Contestant
 * @property {string} hindrance
 * @property {boolean} losesChallenges
 * @property {boolean} losesTies
 * @property {number} bids
 * @property {Record<string, Standing>} categories
 * @property {Record<string, {retest: Retest, adds: number}>} abilities
 * @property {Attack[]} attacks
 * @property {string} usual
 * @property {number} heldTraits
 * @property {string} heldAbility
 * @property {number} sharper
 * @property {string[]} barred
 *
 * @typedef {object} Terms
 * @property {{countsBids: boolean, defenderWinsEquals: boolean, defence: string, mostAttackers: number}} house
 * @property {string[]} categories Attacks are made in the first.
 * @property {Attack[]} weapons
 * @property {string[]} marks The types of damage, worst first.
 *
 * @typedef {"attacking" | "defending"} Role
 * @typedef {"won" | "lost" | "draw" | "relented" | "unopposed"} Result
 *
 * @typedef {object} Side What the storyteller has set for one of the two.
 * @property {Attack | null} attack
 * @property {string[]} retests
 * @property {string[]} bonuses
 * @property {number} extraBids
 * @property {string} trait
 */

/** @type {Role[]} */
export const ROLES = ["attacking", "defending"];
export const ABILITY = "abilities:";
export const OVERBID = { id: "overbid:", name: "Overbid", left: null, cost: "" };
const HEAVIEST_HIT = 50;

/** @type {(attack: Attack) => string} */
export const nameOf = ({ figures }) => String(figures.source);
/** @type {(role: Role) => Role} */
const otherThan = (role) => (role === "attacking" ? "defending" : "attacking");
/** @type {(attack: Attack | null) => Side} */
const newSide = (attack) => ({ attack, retests: [], bonuses: [], extraBids: 0, trait: "" });
/** @type {(contestant: Contestant) => Attack} */
const usualOf = ({ attacks, usual }) => attacks.find((a) => nameOf(a) === usual) ?? attacks[0];

/**
 * @param {Role} role
 * @param {string[]} results One for each opponent.
 * @param {number} bids For the first of them. Each other takes one trait more.
 * @param {string[]} retests
 */
function bidsLost(role, results, bids, retests) {
  const thrown = results.filter((result) => result !== "relented" && result !== "unopposed");
  const defeats = thrown.filter((result) => result !== (role === "attacking" ? "won" : "lost"));
  if (thrown.length && retests.includes(OVERBID.id)) return bids + defeats.length;
  return defeats.length && bids + defeats.length - 1;
}

export class Challenge {
  /** @type {Gift | null} */
  gift = null;
  x = 0;
  /** @type {Record<Role, Side>} */
  sides;

  /**
   * @param {Terms} terms
   * @param {Record<Role, Contestant>} contestants The card replaces them as they change.
   * @param {string} [category]
   */
  constructor(terms, contestants, category = terms.categories[0]) {
    this.terms = terms;
    this.contestants = contestants;
    this.category = category;
    const attack = this.isPhysical ? usualOf(contestants.attacking) : null;
    this.sides = { attacking: newSide(attack), defending: newSide(null) };
  }

  get isPhysical() {
    return this.category === this.terms.categories[0];
  }

  /** @param {Role} role */
  standing(role) {
    return this.contestants[role].categories[this.category];
  }

  /** @param {Attack | Gift | null} used */
  use(used) {
    this.sides.attacking.attack = used && "figures" in used ? used : null;
    this.gift = used && "name" in used ? used : null;
    this.x = 0;
  }

  toggleStrikingBack() {
    const { defending } = this.sides;
    defending.attack = defending.attack ? null : usualOf(this.contestants.defending);
  }

  /**
   * The worst type of an attack's damage, or a Gift's X.
   * @param {Role} role
   * @param {number} by
   */
  step(role, by) {
    const side = this.sides[role];
    const mark = this.terms.marks.find((each) => side.attack?.figures[each]);
    if (side.attack && mark) {
      const levels = Math.min(Math.max(Number(side.attack.figures[mark]) + by, 1), HEAVIEST_HIT);
      side.attack = { ...side.attack, figures: { ...side.attack.figures, [mark]: levels } };
    } else if (this.gift) {
      this.x = Math.min(Math.max(this.x + by, 0), this.gift.mostX);
    }
  }

  /**
   * With what her Gifts add to it.
   * @param {Role} role
   * @param {Attack} attack
   * @returns {[levels: number, mark: string][]}
   */
  damage(role, { figures, natural }) {
    const added = natural ? this.contestants[role].sharper : 0;
    const marks = this.terms.marks.filter((mark) => figures[mark]);
    return marks.map((mark, at) => [Number(figures[mark]) + (at ? 0 : added), mark]);
  }

  /**
   * The keys of the Abilities that suit her part. The first may add to her total.
   * @param {Role} role
   */
  #abilities(role) {
    const { attack } = this.sides[role];
    if (role === "attacking") {
      const unarmed = this.isPhysical ? this.contestants.attacking.heldAbility : "";
      return [(attack ?? this.gift)?.ability ?? unarmed];
    }
    const weapons = attack?.ability ?? this.contestants.defending.heldAbility;
    return this.isPhysical ? [...new Set([this.terms.house.defence, weapons])] : [];
  }

  /** @param {Role} role */
  #bonuses(role) {
    return this.standing(role).bonuses.filter((b) => this.sides[role].bonuses.includes(b.name));
  }

  /** @param {Role} role */
  total(role) {
    const [{ total }, contestant] = [this.standing(role), this.contestants[role]];
    if (total === null) return null;
    const held = role === "defending" && this.isPhysical ? contestant.heldTraits : 0;
    const weapon = this.sides[role].attack?.traits ?? held;
    const ability = contestant.abilities[this.#abilities(role)[0]]?.adds ?? 0;
    const ticked = this.#bonuses(role).reduce((sum, { traits }) => sum + traits, 0);
    return Math.max(total + weapon + ability + ticked, 0);
  }

  /**
   * @returns {{result: Result, by: "totals" | "wound" | "power"} | null} Null if nobody can tell.
   */
  tie() {
    const [hers, theirs] = ROLES.map((role) => {
      const wins = this.standing(role).winsTies || this.#bonuses(role).some((b) => b.winsTies);
      return Number(wins) - Number(this.contestants[role].losesTies);
    });
    if (hers !== theirs)
      return {
        result: hers > theirs ? "won" : "lost",
        by: Math.min(hers, theirs) < 0 ? "wound" : "power",
      };
    const [one, other] = ROLES.map((role) => this.total(role));
    if (one === null || other === null) return null;
    const equal = this.terms.house.defenderWinsEquals ? "lost" : "draw";
    return { result: one === other ? equal : one > other ? "won" : "lost", by: "totals" };
  }

  /** @param {Role} role */
  bids(role) {
    return (role === "attacking" ? this.contestants[role].bids : 1) + this.sides[role].extraBids;
  }

  /**
   * @param {Role} role
   * @param {number} [more]
   */
  canBid(role, more = 0) {
    return (this.standing(role).left ?? Infinity) >= this.bids(role) + more;
  }

  /**
   * @param {Role} role
   * @param {Result} result
   */
  loses(role, result) {
    const { left } = this.standing(role);
    if (!this.terms.house.countsBids || this.contestants[role].losesChallenges) return 0;
    return Math.min(bidsLost(role, [result], this.bids(role), this.sides[role].retests), left ?? 0);
  }

  /** @returns {Result} That of the challenger's success. */
  get success() {
    if (this.contestants.defending.losesChallenges) return "unopposed";
    return this.canBid("defending") ? "won" : "relented";
  }

  /**
   * What she has left, and whatever is ticked already.
   * @param {Role} role
   * @returns {Retest[]}
   */
  retests(role) {
    const [{ abilities }, standing] = [this.contestants[role], this.standing(role)];
    const { retests: ticked } = this.sides[role];
    const suited = this.#abilities(role).flatMap((key) => abilities[key]?.retest ?? []);
    const asked = Object.values(abilities).filter(({ retest }) => ticked.includes(retest.id));
    const [hers, theirs] = [this.total(role), this.total(otherThan(role))];
    const doubles = hers && theirs !== null && hers >= 2 * theirs && this.canBid(role, 1);
    const offered = [
      ...new Set([...suited, ...asked.map(({ retest }) => retest)]),
      ...standing.retests,
      ...(role === "defending" ? standing.defendingRetests : []),
      ...(doubles || ticked.includes(OVERBID.id) ? [OVERBID] : []),
    ];
    return offered.filter(({ id, left }) => left === null || left > 0 || ticked.includes(id));
  }

  /**
   * One Ability takes the place of another.
   * @param {Role} role
   * @param {string} id
   */
  toggleRetest(role, id) {
    const side = this.sides[role];
    const others = side.retests.filter(
      (each) => each !== id && !(id.startsWith(ABILITY) && each.startsWith(ABILITY)),
    );
    side.retests = side.retests.includes(id) ? others : [...others, id];
  }

  /**
   * @param {Role} role
   * @param {string} name
   */
  toggleBonus(role, name) {
    const side = this.sides[role];
    const others = side.bonuses.filter((each) => each !== name);
    side.bonuses = side.bonuses.includes(name) ? others : [...others, name];
  }

  /**
   * Those that she can name as her bid.
   * @param {Role} role
   */
  traits(role) {
    const { attack } = this.sides.attacking;
    const isGrave = this.terms.marks.slice(0, -1).some((mark) => attack?.figures[mark]);
    const barred = role === "defending" && isGrave ? this.contestants[role].barred : [];
    return this.standing(role).traits.filter((name) => !barred.includes(name));
  }

  /**
   * The tap's own fields.
   * @param {Result} result
   * @param {boolean} [tied]
   */
  fields(result, tied = false) {
    const fields = new URLSearchParams({ action: "challenge", category: this.category, result });
    /** @type {(name: string, value: unknown) => void} */
    const add = (name, value) => (value ? fields.append(name, String(value)) : undefined);
    const isThrown = result !== "relented" && result !== "unopposed";
    add("tied", tied && "on");
    add("gift", this.gift?.name);
    add("x", this.x);
    for (const role of ROLES) {
      const { attack, retests, extraBids, trait } = this.sides[role];
      if (isThrown || role === "attacking") add(`${role}_attack`, attack && pickOf(attack));
      for (const id of isThrown ? retests : []) add(`${role}_retests`, id);
      for (const { name } of isThrown ? this.#bonuses(role) : []) add(`${role}_bonuses`, name);
      add(`${role}_extra_bids`, extraBids);
      add(`${role}_trait`, this.traits(role).includes(trait) && trait);
    }
    return fields;
  }
}

/** @param {Attack} attack */
function pickOf(attack) {
  const figures = Object.entries(attack.figures).map(([name, value]) => [name, String(value)]);
  return `${nameOf(attack)}\t${new URLSearchParams(figures)}`;
}

/**
 * Less what the waiting challenges have cost her. Their wounds are the server's to work out.
 * @param {Contestant} saved
 * @param {string} uuid
 * @param {Terms} terms
 * @param {{body: string}[]} taps
 */
export function afterWaiting(saved, uuid, { house, weapons }, taps) {
  const now = structuredClone(saved);
  for (const fields of taps.map(fieldsOf).filter((each) => each.get("action") === "challenge")) {
    const role = fields.get("target") === uuid ? "defending" : "attacking";
    const hers = pairingsOf(fields).filter((each) => role === "defending" || each.uuid === uuid);
    const standing = hers.length && now.categories[fields.get("category") ?? ""];
    if (!standing) continue;
    const side = role === "defending" ? role : hers[0].side;
    const spent = fields.getAll(`${side}_retests`);
    const retests = [
      ...Object.values(now.abilities).map(({ retest }) => retest),
      ...Object.values(now.categories).flatMap((c) => [...c.retests, ...c.defendingRetests]),
    ];
    for (const retest of retests) if (retest.left && spent.includes(retest.id)) retest.left -= 1;

    const bids = (role === "attacking" ? now.bids : 1) + Number(fields.get(`${side}_extra_bids`));
    const results = hers.map(({ result }) => result);
    const lost = house.countsBids ? bidsLost(role, results, bids, spent) : 0;
    if (standing.total !== null && standing.left !== null) {
      standing.total -= Math.min(lost, standing.left);
      standing.left -= Math.min(lost, standing.left);
    }

    const [name] = (fields.get(`${side}_attack`) ?? "").split("\t");
    const attack = [...now.attacks, ...weapons].find((each) => nameOf(each) === name);
    if (!attack) continue;
    now.attacks = [...new Set([...now.attacks, attack])];
    Object.assign(now, { usual: name, heldTraits: attack.traits, heldAbility: attack.ability });
  }
  return now;
}
