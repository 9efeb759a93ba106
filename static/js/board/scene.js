// The scene as data: what the server last sent, and what the waiting taps will make of it.

import { all, dataOf, find, get } from "../dom.js";
import { fieldsOf } from "../taps/queue.js";
import { lastDeclared, stillToAct } from "./declarations.js";
import { shortNameOf } from "./newcomers.js";
import { movesPlay, predict } from "./turn-prediction.js";

/** @import { Queue } from "../taps/queue.js" */
/** @import { Contestant } from "./challenge.js" */
/** @import { Declaration, Declarer } from "./declarations.js" */
/** @import { Newcomer, Weapon } from "./newcomers.js" */
/** @import { Play, Saved, Turn } from "./turn-prediction.js" */

/**
 * @typedef {object} Character
 * @property {string} uuid
 * @property {string} name
 * @property {string} shortName It tells her from the rest of the cast.
 * @property {string} side
 * @property {string} copyOf
 * @property {Weapon[]} attacks
 * @property {Contestant | null} [contestant] Null with challenges off.
 * @property {string} [seat] A newcomer has none of the rest.
 * @property {boolean} [dead]
 * @property {string} [state]
 * @property {[label: string, left: number][]} [pools]
 * @property {string[]} [scars] Each with what it does.
 * @property {string[]} [notes]
 */

export class Scene {
  uuid = /** @type {HTMLInputElement} */ (get("#tap [name=scene]")).value;
  /**
   * By UUID, with the newcomers.
   * @type {Map<string, Character>}
   */
  cast = new Map();
  /**
   * Those whose adding still waits.
   * @type {(Newcomer & Character)[]}
   */
  newcomers = [];
  /** @type {Play} */
  play;
  /**
   * By UUID: each one's last declaration, of whatever round.
   * @type {Map<string, Declaration>}
   */
  lastDeclared = new Map();
  /** @type {Set<string>} */
  toAct = new Set();
  #queue;
  #saved = this.#read();
  /**
   * A newcomer's outlasts her waiting, until the offline dialogs know her.
   * @type {Map<string, string>}
   */
  #kinds = new Map();

  /** @param {Queue} queue */
  constructor(queue) {
    this.#queue = queue;
    this.play = predict(this.#saved.play, []);
  }

  /** @returns {{usual: Weapon[], mostOwn: number, ownKey: string}} */
  get weapons() {
    return this.#saved.weapons;
  }

  /** Of challenges, if they are on. Attacks are made in the first. */
  get categories() {
    return this.#saved.categories;
  }

  get isUnderWay() {
    return this.play.fighting || this.#saved.inRealTime;
  }

  /** The page must hold only the server's own drawing. */
  takeUpdate() {
    this.#saved = this.#read();
  }

  takeTaps() {
    const taps = this.#queue.undrawn();
    const isHere = (/** @type {{body: string}} */ tap) => fieldsOf(tap).get("scene") === this.uuid;
    this.lastDeclared = lastDeclared(this.#saved.declarers.values(), taps.filter(isHere));
    // A prompt answer needs no prediction.
    const slow = taps.some((tap) => this.#queue.isSlow(tap)) ? taps : [];
    const here = slow.filter(isHere);
    const { cast } = this.#saved;
    this.play = predict(this.#saved.play, here);
    this.newcomers = here
      .flatMap((tap) => tap.newcomers ?? [])
      .filter(({ uuid }) => !cast.has(uuid))
      .map((each) => ({ ...each, shortName: shortNameOf(each) }));
    this.cast = new Map(cast);
    for (const newcomer of this.newcomers) {
      this.cast.set(newcomer.uuid, newcomer);
      this.#kinds.set(newcomer.uuid, newcomer.kind);
    }
    this.toAct = stillToAct(this.play, [...this.cast.values()]);
  }

  /**
   * A tap that moves play on is for the round that is shown, so that pressing it twice moves it
   * once. Any other follows all the taps before it.
   * @param {URLSearchParams} fields
   */
  stamp(fields) {
    if (fields.get("scene") !== this.uuid) return;
    const { fight, round } = movesPlay(fields.get("action") ?? "")
      ? this.play
      : this.afterAllTaps();
    fields.set("fight", String(fight));
    fields.set("round", String(round));
  }

  afterAllTaps() {
    return predict(this.#saved.play, this.#queue.undrawn());
  }

  /**
   * Hers for the round that is shown, whether or not it still holds.
   * @param {string} uuid
   */
  declared(uuid) {
    const [last, { fight, round, fighting, keepsTurns }] = [this.lastDeclared.get(uuid), this.play];
    return fighting && keepsTurns && last?.fight === fight && last.round === round ? last : null;
  }

  /**
   * What to fill the card in with. A Gift that is not played as a challenge has no card.
   * @param {string} uuid
   */
  declarationOf(uuid) {
    const made = this.declared(uuid);
    if (!(made?.holds && this.cast.has(made.at)) || (made.gift && !made.category)) return null;
    const { at, category, attack, gift } = made;
    return { at, category: category || this.categories[0] || "", attack, gift };
  }

  /** @param {string} uuid */
  declarerOf = (uuid) => this.#saved.declarers.get(uuid);

  /** @param {string} uuid */
  nameOf = (uuid) => this.cast.get(uuid)?.name ?? "";

  /** @param {string} uuid */
  kindOf = (uuid) => this.#kinds.get(uuid);

  /** @param {string | undefined} slot */
  turn(slot) {
    return this.play.order?.find((turn) => turn.slot === slot);
  }

  /** @param {string} slot */
  nameOfTurn = (slot) => {
    const { name = "", extra } = this.turn(slot) ?? {};
    return extra ? `${name}, extra ${extra}` : name;
  };

  /** Those whose turn it is. */
  acting() {
    return (this.turn(this.play.due[0])?.rows ?? []).flatMap((uuid) => this.cast.get(uuid) ?? []);
  }

  #read() {
    /** @type {Character[]} */
    const cast = all("#cast [data-character]").map((row) => dataOf(row, "character"));
    /** @type {Turn[]} */
    const order = all("#order > [data-turn]").map((chip) => dataOf(chip, "turn"));
    const { inRealTime, ...moment } = dataOf(get("#moment-now"), "moment");
    /** @type {Saved} */
    const play = { ...moment, scene: this.uuid, order, next: dataOf(find("#next-order"), "turns") };
    const weapons = dataOf(get("#weapon-buttons"), "weapons");
    /** @type {Declarer[]} */
    const declarers = all("#declared > *").map((each) => dataOf(each, "declarer"));
    /** @type {string[]} */
    const categories = dataOf(find("#challenge-terms"), "terms")?.categories ?? [];
    return {
      cast: byUuid(cast),
      declarers: byUuid(declarers),
      play,
      inRealTime,
      weapons,
      categories,
    };
  }
}

/**
 * @template {{uuid: string}} T
 * @param {T[]} people
 */
function byUuid(people) {
  return new Map(people.map((each) => [each.uuid, each]));
}
