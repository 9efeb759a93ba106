// The card on which a storyteller enters a challenge.

import { all, dataOf, find, get, targetIn } from "../dom.js";
import { arm } from "../presses.js";
import { afterWaiting, Challenge, nameOf, ROLES } from "./challenge.js";
import { drawMore, setFromMore } from "./challenge-more.js";
import {
  chipOf,
  effectOf,
  labelsFor,
  remarkOn,
  resultOf,
  tieOf,
  titleOf,
} from "./challenge-words.js";
import { drawChips, drawOptions, setText } from "./chips.js";
import { chosen, rowOf } from "./choice.js";
import { nextSlotOf } from "./turn-prediction.js";

/** @import { Queue } from "../taps/queue.js" */
/** @import { Attack, Contestant, Gift, Result, Role, Terms } from "./challenge.js" */
/** @import { Chip } from "./chips.js" */
/** @import { Character, Scene } from "./scene.js" */
/** @import { Play } from "./turn-prediction.js" */

/** @typedef {Record<Role, Character>} Pair */

const NO_DAMAGE = "No damage";
// With more attacks than this, there is room only for their names.
const MOST_IN_FULL = 2;

export class ChallengeCard {
  #card = get("#challenge");
  #scene;
  #queue;
  /** @type {{challenge: Challenge, pair: Pair} | null} */
  #shown = null;
  /** The rows that were chosen when the rest of these were set. */
  #rows = "";
  #challenger = "";
  #isJustAHit = false;
  #asksWhoWon = false;

  /**
   * @param {Scene} scene
   * @param {Queue} queue
   */
  constructor(scene, queue) {
    this.#scene = scene;
    this.#queue = queue;
    this.#card.addEventListener("click", (event) => this.#press(event));
    // The board draws again on every change.
    this.#card.addEventListener("change", (event) => this.#select(event));
  }

  draw() {
    /** @type {Terms | null} */
    const terms = dataOf(find("#challenge-terms"), "terms");
    const play = this.#scene.afterAllTaps();
    const rows = this.#rows;
    const pair = terms && this.#pair(play);
    this.#show(Boolean(pair), rows);
    const isIdle = pair?.attacking === pair?.defending;
    this.#card.inert = isIdle;
    document.body.classList.toggle("challenging", !isIdle);
    if (isIdle) {
      /** @type {HTMLDialogElement | null} */ (find("#challenge-more"))?.close();
      this.#shown = null;
    }
    if (!(terms && pair)) return;
    const challenge = this.#follow(terms, pair);
    const names = {
      attacking: pair.attacking.shortName,
      defending: isIdle ? "whom?" : pair.defending.shortName,
    };
    for (const role of ROLES) {
      for (const place of all(`[data-role=${role}] [data-name]`)) setText(place, names[role]);
      drawChips(get(`[data-role=${role}] .chips`), this.#ticks(challenge, role), "no retests");
    }
    this.#drawHeading(challenge, pair);
    setText(get("#challenge-title"), titleOf(challenge, names));
    const keepsOrder = play.fighting && play.keepsTurns && play.order !== null;
    const circumstances = {
      asksWhoWon: this.#asksWhoWon,
      hasActed: keepsOrder && !nextSlotOf(play, pair.defending.uuid),
      woundsWait: ROLES.some((role) => rowOf(pair[role].uuid)?.dataset.waits === "damage"),
    };
    setText(get("#challenge-remark"), isIdle ? "" : remarkOn(challenge, names, circumstances));
    this.#drawUses(challenge);
    this.#drawResults(challenge, pair, play);
    drawMore(challenge);
  }

  /**
   * The card and the weapons share a place, so a tap that was meant for one must miss the other.
   * @param {boolean} isShown
   * @param {string} rowsBefore
   */
  #show(isShown, rowsBefore) {
    if (this.#card.hidden !== isShown) return;
    this.#card.hidden = !isShown;
    if (!(rowsBefore && this.#rows) || this.#isJustAHit) return;
    if (!isShown) arm(get("#weapons"));
    else if (rowsBefore === this.#rows) arm(get("#challenge-results"));
  }

  /**
   * Whoever is up challenges the one row that is chosen. Otherwise the first of two does.
   * Until a row is chosen she stands on both sides, so that the card can show what she has.
   * @param {Play} play
   * @returns {Pair | null}
   */
  #pair({ order, due }) {
    const { cast } = this.#scene;
    const rows = chosen(this.#scene);
    const key = rows.map(({ uuid }) => uuid).join();
    if (key !== this.#rows) {
      [this.#rows, this.#challenger, this.#isJustAHit] = [key, "", false];
      this.#shown = null;
    }
    const up = order?.find(({ slot }) => slot === due[0])?.rows ?? [];
    const [first, second] = rows;
    const isPair = rows.length === 2 && (!up.length || up.includes(first.uuid));
    const isTarget = rows.length < 2 && up.length > 0 && !up.includes(first?.uuid);
    if (this.#isJustAHit || !(isPair || isTarget)) return null;
    const attacking = cast.get(this.#challenger || (isPair ? first.uuid : up[0]));
    const defending = second ?? first ?? attacking;
    return attacking?.contestant && defending?.contestant && !defending.dead
      ? { attacking, defending }
      : null;
  }

  /**
   * What has been ticked stays for as long as the two do.
   * @param {Terms} terms
   * @param {Pair} pair
   */
  #follow(terms, pair) {
    const [attacking, defending] = ROLES.map((role) => {
      const { contestant, uuid } = pair[role];
      const saved = /** @type {Contestant} */ (contestant);
      return afterWaiting(saved, uuid, terms, this.#queue.undrawn());
    });
    const contestants = { attacking, defending };
    const before = this.#shown;
    if (before?.pair.attacking.uuid === pair.attacking.uuid) {
      const tied = before.challenge.tie()?.result;
      Object.assign(before.challenge, { terms, contestants });
      if (before.challenge.tie()?.result !== tied) arm(get("#challenge-results"));
      before.pair = pair;
      return before.challenge;
    }
    if (before) arm(get("#challenge-results"));
    this.#asksWhoWon = false;
    this.#shown = { pair, challenge: new Challenge(terms, contestants) };
    return this.#shown.challenge;
  }

  /**
   * @param {Challenge} challenge
   * @param {Pair} pair
   */
  #drawHeading(challenge, { attacking, defending }) {
    const others = [...this.#scene.cast.values()].filter(
      (each) => each === attacking || (each !== defending && !each.dead),
    );
    const options = others.map(({ uuid, shortName }) => ({ value: uuid, label: shortName }));
    drawOptions(get("#challenger"), options, attacking.uuid);
    setText(get("#challenger-name"), attacking.shortName);
    for (const button of all("[data-category]"))
      button.setAttribute("aria-pressed", String(button.dataset.category === challenge.category));
    const strikesBack = get("#strikes-back");
    strikesBack.hidden = !challenge.isPhysical;
    strikesBack.setAttribute("aria-pressed", String(Boolean(challenge.sides.defending.attack)));
  }

  /**
   * Her own, and then all that are a tap further away.
   * @param {Challenge} challenge
   * @returns {[(Attack | Gift)[], (Attack | Gift)[]]}
   */
  #uses(challenge) {
    const [{ attacks }, { gifts }] = [
      challenge.contestants.attacking,
      challenge.standing("attacking"),
    ];
    if (!challenge.isPhysical) return [gifts, []];
    const own = attacks.map(nameOf);
    return [
      [...attacks, ...gifts],
      challenge.terms.weapons.filter((each) => !own.includes(nameOf(each))),
    ];
  }

  /** @param {Challenge} challenge */
  #drawUses(challenge) {
    const [own, others] = this.#uses(challenge);
    const used = challenge.sides.attacking.attack ?? challenge.gift;
    /** @type {(each: Attack | Gift) => string} */
    const labelOf = (each) => {
      const shown = used && idOf(each) === idOf(used) ? used : each;
      const isCrowded = own.length > MOST_IN_FULL && own.includes(each);
      if ("figures" in shown)
        return isCrowded ? nameOf(shown) : chipOf(challenge, "attacking", shown);
      return [shown.name, !isCrowded && shown.cost].filter(Boolean).join(" · ");
    };
    const chips = own.map((each) => ({
      id: `use ${idOf(each)}`,
      label: labelOf(each),
      isOn: Boolean(used && idOf(each) === idOf(used)),
    }));
    drawChips(get("#challenge-uses"), chips, "no Gift");
    const options = others.map((each) => ({ value: idOf(each), label: labelOf(each) }));
    const isOther = !chips.some(({ isOn }) => isOn);
    const other = get("#challenge-other");
    other.hidden = !challenge.isPhysical;
    other.classList.toggle("on", isOther);
    const value = used ? idOf(used) : NO_DAMAGE;
    const none = { value: NO_DAMAGE, label: NO_DAMAGE };
    drawOptions(get("select", other), [...options, none], isOther ? value : "");
    setText(get("span", other), isOther ? (used ? labelOf(used) : NO_DAMAGE) : "Other…");
    for (const button of all("[data-step]"))
      button.hidden = !(challenge.sides.attacking.attack || challenge.gift?.mostX);
  }

  /**
   * @param {Challenge} challenge
   * @param {Role} role
   * @returns {Chip[]}
   */
  #ticks(challenge, role) {
    const side = challenge.sides[role];
    return [
      ...challenge.retests(role).map(({ id, name, left, cost }) => ({
        id: `retest ${id}`,
        label: cost ? `${name} · ${cost}` : `${name} ${left ?? ""}`.trim(),
        isOn: side.retests.includes(id),
      })),
      ...challenge.standing(role).bonuses.map(({ name, when }) => ({
        id: `bonus ${name}`,
        label: `${name}, for ${when}`,
        isOn: side.bonuses.includes(name),
      })),
    ];
  }

  /**
   * @param {Challenge} challenge
   * @param {Pair} pair
   * @param {Play} play
   */
  #drawResults(challenge, { attacking, defending }, play) {
    const names = { attacking: attacking.shortName, defending: defending.shortName };
    /** @type {(id: string, result: Result, label: string, tied?: boolean, hint?: string) => void} */
    const draw = (id, result, label, tied = false, hint = effectOf(challenge, result)) => {
      const button = /** @type {HTMLButtonElement} */ (get(`#challenge-${id}`));
      const fields = challenge.fields(result, tied);
      fields.set("attacker", attacking.uuid);
      fields.set("target", defending.uuid);
      for (const { uuid } of fields.has("defending_attack")
        ? [attacking, defending]
        : [attacking]) {
        const slot = nextSlotOf(play, uuid);
        if (slot) fields.append("uses", `${uuid} ${slot}`);
      }
      button.value = String(fields);
      Object.assign(button.dataset, labelsFor(challenge, names, result));
      setText(get("b", button), label);
      setText(get("small", button), hint);
    };
    const relents = `${names.defending} relents`;
    draw("relented", "relented", relents);
    draw("draw", "draw", "A draw");
    if (this.#asksWhoWon) {
      draw("won", "won", names.attacking, true);
      draw("tied", "draw", "A draw", true);
      draw("lost", "lost", names.defending, true);
      return;
    }
    const { success } = challenge;
    draw("won", success, success === "relented" ? relents : resultOf(names.attacking, "won"));
    draw("tied", challenge.tie()?.result ?? "draw", "Tied", true, tieOf(challenge, names));
    draw("lost", "lost", resultOf(names.attacking, "lost"));
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const button = targetIn(event, "button");
    // A key can press what a finger cannot.
    if (this.#card.inert || button?.closest("[data-arming]")) return event.preventDefault();
    if (!(button && this.#shown)) return;
    const { challenge } = this.#shown;
    const { category, step, chip = "" } = button.dataset;
    const [, kind, id] = chip.match(/^(\w+) (.*)$/) ?? [];
    const role = /** @type {Role} */ (button.closest("[data-role]")?.getAttribute("data-role"));
    if (button.id === "challenge-tied" && !this.#asksWhoWon && !challenge.tie()) {
      event.preventDefault();
      this.#asksWhoWon = true;
      arm(get("#challenge-results"));
    } else if (button.id === "just-a-hit") this.#isJustAHit = true;
    else if (button.id === "strikes-back") challenge.toggleStrikingBack();
    else if (step) challenge.step("attacking", Number(step));
    else if (kind === "retest") challenge.toggleRetest(role, id);
    else if (kind === "bonus") challenge.toggleBonus(role, id);
    else if (kind === "use") this.#use(challenge, challenge.gift?.name === id ? "" : id);
    else if (category) {
      const next = category === challenge.category ? undefined : category;
      this.#shown.challenge = new Challenge(challenge.terms, challenge.contestants, next);
    } else return;
    document.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Challenge} challenge
   * @param {string} id
   */
  #use(challenge, id) {
    const offered = this.#uses(challenge).flat();
    challenge.use(offered.find((each) => idOf(each) === id) ?? null);
  }

  /** @param {Event} event */
  #select({ target }) {
    if (!(target instanceof HTMLSelectElement && this.#shown)) return;
    const { challenge } = this.#shown;
    if (target.id === "challenger") this.#challenger = target.value;
    else if (target.closest("#challenge-other")) this.#use(challenge, target.value);
    else setFromMore(challenge, target);
  }
}

/** @param {Attack | Gift} used */
const idOf = (used) => ("figures" in used ? `weapon ${nameOf(used)}` : used.name);
