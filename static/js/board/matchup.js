// Who attacks whom: by the rows that are chosen, the turn, the declarations, and the storyteller's own choice.

import { dataOf, find } from "../dom.js";
import { afterWaiting, Challenge, nameOf } from "./challenge.js";
import { choose, chosen, rowOf } from "./choice.js";
import { mobsIn } from "./mobs.js";
import { nextSlotOf } from "./turn-prediction.js";

/** @import { Queue } from "../taps/queue.js" */
/** @import { Contestant, Terms } from "./challenge.js" */
/** @import { Character, Scene } from "./scene.js" */
/** @import { Play } from "./turn-prediction.js" */

/**
 * @typedef {object} Sides
 * @property {Character[]} attackers In the order of turns.
 * @property {Character | null} defender Null until the one who is up has a target.
 * @property {string} occasion What has been ticked stays for as long as this does.
 * @property {string} rows The UUIDs of those that are chosen.
 * @property {Play} play
 * @property {Terms} terms
 */

/** @returns {Terms | null} */
const termsNow = () => dataOf(find("#challenge-terms"), "terms");

export class Matchup {
  /** The UUIDs of those that are chosen. */
  rows = "";
  #scene;
  #queue;
  /** Where play stood when the next three were set. */
  #setAt = "";
  #challenger = "";
  /** @type {string[]} */
  #joined = [];
  isJustAHit = false;
  /** Those who keep their own turns, each with the round for which that was chosen. */
  #apart = new Map();
  #sent = 0;

  /**
   * @param {Scene} scene
   * @param {Queue} queue
   */
  constructor(scene, queue) {
    this.#scene = scene;
    this.#queue = queue;
  }

  /** @param {Play} play */
  mobs(play) {
    const terms = termsNow();
    if (!terms) return [];
    /** @param {string} uuid */
    const targetOf = (uuid) => {
      const made = this.#apart.get(uuid) !== roundOf(play) && this.#declared(uuid, play);
      return made && made.category === terms.categories[0] && !made.gift ? made.at : undefined;
    };
    return mobsIn(play, targetOf, terms.house.mostAttackers);
  }

  /**
   * Whoever is up challenges the one row that is chosen, or else whom she declared.
   * Otherwise the first of two rows does.
   * @returns {Sides | null}
   */
  sides() {
    const [terms, play, { cast }] = [termsNow(), this.#scene.afterAllTaps(), this.#scene];
    const rows = chosen(this.#scene).map(({ uuid }) => uuid);
    this.rows = rows.join();
    const up = play.order?.find(({ slot }) => slot === play.due[0])?.rows ?? [];
    this.#forgetUnlessAt([this.#sent, rows.length ? rows : [roundOf(play), play.due[0], up]]);
    const isPair = rows.length === 2 && (!up.length || up.includes(rows[0]));
    const isTarget = rows.length < 2 && up.length > 0 && !up.includes(rows[0]);
    if (!terms || this.isJustAHit || !(isPair || isTarget)) return null;

    const ready = rows.length ? undefined : up.find((uuid) => this.#declared(uuid, play));
    const first = this.#challenger || (isPair ? rows[0] : (ready ?? up[0]));
    const at = rows.at(-1) ?? this.#declared(first, play)?.at;
    const mob = this.mobs(play).find((m) => m.at === at && m.members.some((e) => e.uuid === first));
    const others = isPair ? [] : (mob?.members.map(({ uuid }) => uuid) ?? []);
    /** @param {Character} character */
    const place = ({ uuid }) => play.due.indexOf(nextSlotOf(play, uuid) ?? "") + 1 || Infinity;
    const attackers = [...new Set([first, ...others, ...(at ? this.#joined : [])])]
      .flatMap((uuid) => cast.get(uuid) ?? [])
      .filter(({ contestant }) => contestant)
      .sort((a, b) => place(a) - place(b) || 0);
    const defender = cast.get(at ?? "") ?? null;
    if (!attackers.length || (at && (!defender?.contestant || defender.dead))) return null;
    return { attackers, defender, occasion: `${this.#setAt} ${at}`, rows: this.rows, play, terms };
  }

  /**
   * With what she declared. With no defender, she stands on both sides.
   * @param {Sides} sides
   * @param {Character} attacker
   */
  challengeBy(sides, attacker) {
    const { play, terms } = sides;
    const made = this.#declared(attacker.uuid, play);
    const category = sides.attackers.length > 1 ? undefined : made?.category;
    const challenge = new Challenge(terms, this.contestants(sides, attacker), category);
    const attacks = [...challenge.contestants.attacking.attacks, ...terms.weapons];
    const gifts = sides.attackers.length > 1 ? [] : challenge.standing("attacking").gifts;
    const used =
      gifts.find(({ name }) => name === made?.gift) ??
      attacks.find((each) => challenge.isPhysical && nameOf(each) === made?.attack);
    if (used) challenge.use(used);
    return challenge;
  }

  /**
   * It changes when she says that she will do something else.
   * @param {Sides} sides
   * @param {Character} attacker
   */
  intentOf({ play }, { uuid }) {
    return JSON.stringify([uuid, this.#declared(uuid, play)]);
  }

  /**
   * @param {Sides} sides
   * @param {Character} attacker
   */
  contestants({ terms, defender }, attacker) {
    const [attacking, defending] = [attacker, defender ?? attacker].map(({ contestant, uuid }) =>
      afterWaiting(/** @type {Contestant} */ (contestant), uuid, terms, this.#queue.undrawn()),
    );
    return { attacking, defending };
  }

  /**
   * Those who could attack as well.
   * @param {Sides} sides
   */
  others({ attackers, defender }) {
    return [...this.#scene.cast.values()].filter(
      (each) => each.contestant && !each.dead && each !== defender && !attackers.includes(each),
    );
  }

  /** @param {string} uuid */
  setChallenger(uuid) {
    [this.#challenger, this.#joined] = [uuid, []];
  }

  /** @param {string} uuid */
  join(uuid) {
    this.#joined.push(uuid);
  }

  /**
   * They keep their own turns in this round.
   * @param {Sides} sides
   * @param {Character[]} leaving
   */
  split({ attackers, play }, leaving) {
    for (const { uuid } of leaving) this.#apart.set(uuid, roundOf(play));
    const staying = attackers.filter((each) => !leaving.includes(each));
    [this.#challenger = "", ...this.#joined] = staying.map(({ uuid }) => uuid);
  }

  /** @param {Sides} sides */
  justAHit({ defender, rows }) {
    if (defender && !rows) choose([defender.uuid]);
    this.isJustAHit = true;
  }

  /** So that nothing of one entry is carried into the next. */
  startAfresh() {
    this.#sent += 1;
  }

  /** @param {unknown} where */
  #forgetUnlessAt(where) {
    if (JSON.stringify(where) === this.#setAt) return;
    this.#setAt = JSON.stringify(where);
    [this.#challenger, this.#joined, this.isJustAHit] = ["", [], false];
  }

  /**
   * None for a round whose start is still on its way.
   * @param {string} uuid
   * @param {Play} play
   */
  #declared(uuid, play) {
    return roundOf(play) === roundOf(this.#scene.play) ? this.#scene.declarationOf(uuid) : null;
  }
}

/**
 * What a card may have to remark on.
 * @param {Sides} sides
 * @param {Character} defender
 */
export function circumstancesOf({ attackers, play }, defender) {
  const keepsOrder = play.fighting && play.keepsTurns && play.order !== null;
  return {
    hasActed: keepsOrder && !nextSlotOf(play, defender.uuid),
    woundsWait: [defender, ...attackers].some((c) => rowOf(c.uuid)?.dataset.waits === "damage"),
  };
}

/** @param {Play} play */
const roundOf = ({ fight, round }) => `${fight} ${round}`;
