// The card on which a storyteller enters a challenge.

import { all, get, targetIn } from "../dom.js";
import { arm } from "../presses.js";
import { Challenge, nameOf, ROLES } from "./challenge.js";
import { drawMore, setFromMore } from "./challenge-more.js";
import {
  chipOf,
  effectOf,
  labelsFor,
  remarkOn,
  resultOf,
  ticksOf,
  tieOf,
  titleOf,
} from "./challenge-words.js";
import { drawChips, drawOptions, optionsFor, setText } from "./chips.js";
import { circumstancesOf } from "./matchup.js";
import { addUses } from "./turn-prediction.js";

/** @import { Attack, Gift, Result, Role } from "./challenge.js" */
/** @import { Matchup, Sides } from "./matchup.js" */
/** @import { Character } from "./scene.js" */
/** @import { Play } from "./turn-prediction.js" */

/** @typedef {Record<Role, Character>} Pair */

const NO_DAMAGE = "No damage";
// With more attacks than this, there is room only for their names.
const MOST_IN_FULL = 2;

export class ChallengeCard {
  element = get("#challenge");
  results = get("#challenge-results");
  #more = /** @type {HTMLDialogElement} */ (get("#challenge-more"));
  #matchup;
  /** @type {{challenge: Challenge, sides: Sides, intent: string} | null} */
  #shown = null;
  #asksWhoWon = false;

  /** @param {Matchup} matchup */
  constructor(matchup) {
    this.#matchup = matchup;
    this.element.addEventListener("click", (event) => this.#press(event));
    // The board draws again on every change.
    this.element.addEventListener("change", (event) => this.#select(event));
  }

  /** @param {Sides | null} sides */
  draw(sides) {
    this.element.hidden = !sides;
    this.element.inert = !sides?.defender;
    if (!sides?.defender) {
      this.#more.close();
      this.#shown = null;
    }
    if (!sides) return;
    const { attackers, defender, play } = sides;
    const pair = { attacking: attackers[0], defending: defender ?? attackers[0] };
    const challenge = this.#follow(sides);
    const names = { attacking: attackers[0].shortName, defending: defender?.shortName ?? "whom?" };
    for (const role of ROLES) {
      const [name, chips] = ["[data-name]", ".chips"].map((it) => `[data-role=${role}] ${it}`);
      for (const place of all(name, this.element)) setText(place, names[role]);
      drawChips(get(chips, this.element), ticksOf(challenge, role), "no retests");
    }
    this.#drawHeading(challenge, sides);
    setText(get("#challenge-title"), titleOf(challenge, names));
    const circumstances = {
      asksWhoWon: this.#asksWhoWon,
      ...circumstancesOf(sides, pair.defending),
    };
    setText(get("#challenge-remark"), defender ? remarkOn(challenge, names, circumstances) : "");
    this.#drawUses(challenge);
    this.#drawResults(challenge, pair, play);
    drawMore(this.#more, challenge);
  }

  /** @param {Sides} sides */
  #follow(sides) {
    const [before, [attacker]] = [this.#shown, sides.attackers];
    const intent = this.#matchup.intentOf(sides, attacker);
    if (before?.sides.occasion === sides.occasion && before.intent === intent) {
      const { challenge } = before;
      const tied = challenge.tie()?.result;
      challenge.terms = sides.terms;
      challenge.contestants = this.#matchup.contestants(sides, attacker);
      if (challenge.tie()?.result !== tied) arm(this.results);
      before.sides = sides;
      return challenge;
    }
    if (before?.sides.rows === sides.rows) arm(this.results);
    this.#asksWhoWon = false;
    this.#shown = { sides, intent, challenge: this.#matchup.challengeBy(sides, attacker) };
    return this.#shown.challenge;
  }

  /**
   * @param {Challenge} challenge
   * @param {Sides} sides
   */
  #drawHeading(challenge, sides) {
    const [[attacker], others] = [sides.attackers, this.#matchup.others(sides)];
    drawOptions(get("#challenger"), optionsFor([attacker, ...others]), attacker.uuid);
    setText(get("#challenger-name"), attacker.shortName);
    drawOptions(get("#challenge-with select"), optionsFor(others), "");
    get("#challenge-with").hidden = !(challenge.isPhysical && others.length) || !!challenge.gift;
    for (const button of all("[data-category]", this.element))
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
      addUses(fields, play);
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
    if (this.element.inert || button?.closest("[data-arming]")) return event.preventDefault();
    if (!(button && this.#shown)) return;
    const { challenge, sides } = this.#shown;
    const { category, step, chip = "" } = button.dataset;
    const [, kind, id] = chip.match(/^(\w+) (.*)$/) ?? [];
    const role = /** @type {Role} */ (button.closest("[data-role]")?.getAttribute("data-role"));
    if (button.id === "challenge-tied" && !this.#asksWhoWon && !challenge.tie()) {
      event.preventDefault();
      this.#asksWhoWon = true;
      arm(this.results);
    } else if (button.id === "just-a-hit") this.#matchup.justAHit(sides);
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
    if (target.id === "challenger") this.#matchup.setChallenger(target.value);
    else if (target.closest("#challenge-with")) this.#matchup.join(target.value);
    else if (target.closest("#challenge-other")) this.#use(challenge, target.value);
    else setFromMore(challenge, target);
  }
}

/** @param {Attack | Gift} used */
const idOf = (used) => ("figures" in used ? `weapon ${nameOf(used)}` : used.name);
