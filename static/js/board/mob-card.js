// The card on which a storyteller enters a mob, with a line for each attacker.

import { all, fromTemplate, get, targetIn } from "../dom.js";
import { arm } from "../presses.js";
import { OVERBID } from "./challenge.js";
import { drawMore, setFromMore } from "./challenge-more.js";
import { ticksOf } from "./challenge-words.js";
import { drawChips, drawOptions, optionsFor, setText } from "./chips.js";
import { circumstancesOf } from "./matchup.js";
import { Mob } from "./mob.js";
import { aboutLine, buttonsFor, labelsFor, remarkOn, titleOf } from "./mob-words.js";
import { addUses } from "./turn-prediction.js";

/** @import { Challenge, Result, Role } from "./challenge.js" */
/** @import { Matchup, Sides } from "./matchup.js" */
/** @import { Line } from "./mob.js" */

export class MobCard {
  element = get("#mob");
  results = /** @type {HTMLButtonElement} */ (get("#mob-enter"));
  #more = /** @type {HTMLDialogElement} */ (get("#mob-more"));
  #matchup;
  #mob = new Mob();
  /** @type {Sides | null} */
  #sides = null;
  /**
   * By what each attacker means to do.
   * @type {Map<string, Challenge>}
   */
  #challenges = new Map();
  /** The attacker whose dialog was last opened, or empty for the defender. */
  #opened = "";

  /** @param {Matchup} matchup */
  constructor(matchup) {
    this.#matchup = matchup;
    this.element.addEventListener("click", (event) => this.#press(event));
    this.element.addEventListener("change", (event) => this.#select(event));
  }

  /** @param {Sides | null} sides */
  draw(sides) {
    this.element.hidden = !sides;
    this.#follow(sides);
    if (!sides?.defender) return;
    const { attackers, defender, play, terms } = sides;
    const mob = this.#mob;
    const names = new Map(attackers.map(({ uuid, shortName }) => [uuid, shortName]));
    const circumstances = circumstancesOf(sides, defender);
    setText(get("#mob-title"), titleOf(mob, defender.shortName));
    setText(get("#mob-remark"), remarkOn(mob, names, defender.shortName, circumstances));
    const others = attackers.length < terms.house.mostAttackers ? this.#matchup.others(sides) : [];
    drawOptions(get("#mob-with select"), optionsFor(others), "");
    get("#mob-with").hidden = !others.length;
    this.#drawLines(names, defender.shortName);
    this.#drawDefender(names, defender.shortName);
    this.#drawMore(names.get(this.#opened) ?? defender.shortName);

    const fields = mob.fields();
    fields?.set("target", defender.uuid);
    if (fields) addUses(fields, play);
    const { text, ...labels } = labelsFor(mob);
    Object.assign(this.results, { value: String(fields), disabled: !fields });
    Object.assign(this.results.dataset, labels);
    setText(this.results, text);
  }

  /** @param {Sides | null} sides */
  #follow(sides) {
    const [before, hadIntents] = [this.#sides, String([...this.#challenges.keys()])];
    const isSame = sides && before?.occasion === sides.occasion;
    const results = () => String(this.#mob.lines.map((line) => this.#mob.result(line)));
    const hadResults = results();
    if (!isSame) [this.#mob, this.#challenges] = [new Mob(), new Map()];
    this.#sides = sides;
    const attackers = (sides?.attackers ?? []).map((attacker) => {
      const now = /** @type {Sides} */ (sides);
      const intent = this.#matchup.intentOf(now, attacker);
      const challenge = this.#challenges.get(intent) ?? this.#matchup.challengeBy(now, attacker);
      challenge.terms = now.terms;
      challenge.contestants = this.#matchup.contestants(now, attacker);
      return { uuid: attacker.uuid, intent, challenge };
    });
    this.#challenges = new Map(attackers.map(({ intent, challenge }) => [intent, challenge]));
    this.#mob.seat(attackers);
    const hasMoved = String([...this.#challenges.keys()]) !== hadIntents;
    if (hasMoved || !isSame) this.#more.close();
    if (before?.rows !== sides?.rows) return;
    if (hasMoved) arm(get("#mob-lines"));
    if (hasMoved || !isSame || results() !== hadResults) arm(this.results);
  }

  /**
   * @param {Map<string, string>} names
   * @param {string} defender
   */
  #drawLines(names, defender) {
    const [list, mob] = [get("#mob-lines"), this.#mob];
    if (String(all("li", list).map((li) => li.dataset.attacker)) !== String([...names.keys()]))
      list.replaceChildren(...mob.lines.map(() => fromTemplate("mob-line")));
    for (const [number, item] of all("li", list).entries()) {
      const line = mob.lines[number];
      const name = names.get(line.uuid) ?? "";
      item.dataset.attacker = line.uuid;
      setText(get("b", item), name);
      setText(get("small", item), aboutLine(mob, line));
      const ticks = mob.unthrown(line) ? [] : ticksOf(line.challenge, "attacking");
      // It is seldom used, and the line is narrow, so it waits in her dialog.
      const usual = ticks.filter(({ id, isOn }) => isOn || !id.endsWith(OVERBID.id));
      drawChips(get(".chips", item), usual, "");
      const throws = get(".throws", item);
      throws.setAttribute("aria-label", `${name}’s throw`);
      drawChips(throws, buttonsFor(mob, line, name, defender), `${defender} does not throw`);
    }
  }

  /**
   * @param {Map<string, string>} names
   * @param {string} defender
   */
  #drawDefender(names, defender) {
    const [mob, strikes] = [this.#mob, /** @type {HTMLButtonElement} */ (get("#mob-strikes"))];
    setText(get("#mob-defender b"), defender);
    const ticks = ticksOf(mob.first, "defending", mob.defendersRetests);
    drawChips(get("#mob-defender .chips"), ticks, "no retests");
    setText(strikes, mob.struck ? `Strikes ${names.get(mob.struck.uuid)}` : "Strikes back");
    strikes.setAttribute("aria-pressed", String(Boolean(mob.struck)));
    strikes.disabled = !mob.beaten.length;
    get("#mob-relents").setAttribute("aria-pressed", String(mob.relents));
  }

  /** @param {string} name */
  #drawMore(name) {
    const { line, role } = this.#partOf(this.#more);
    for (const section of all("[data-role]", this.#more))
      section.hidden = section.dataset.role !== role;
    setText(get("#mob-more-title"), name);
    drawChips(get(".chips", this.#more), ticksOf(line.challenge, "attacking"), "no retests");
    drawMore(this.#more, line.challenge);
  }

  /**
   * Whose a control is.
   * @param {Element} control
   * @returns {{line: Line, role: Role}}
   */
  #partOf(control) {
    const uuid = this.#more.contains(control)
      ? this.#opened
      : control.closest("li")?.dataset.attacker;
    const line = this.#mob.lines.find((each) => each.uuid === uuid);
    return { line: line ?? this.#mob.lines[0], role: line ? "attacking" : "defending" };
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const [button, sides, mob] = [targetIn(event, "button"), this.#sides, this.#mob];
    // A key can press what a finger cannot.
    if (button?.closest("[data-arming]")) return event.preventDefault();
    if (!(button && sides)) return;
    const { line, role } = this.#partOf(button);
    const [, kind, id] = button.dataset.chip?.match(/^(\w+) (.*)$/) ?? [];
    const her = sides.attackers.filter(({ uuid }) => uuid === line.uuid);
    if (button.dataset.opens) this.#opened = role === "attacking" ? line.uuid : "";
    else if (kind === "retest") line.challenge.toggleRetest(role, id);
    else if (kind === "bonus") line.challenge.toggleBonus(role, id);
    else if (kind === "throw") Object.assign(line, { thrown: id, tieGoesTo: null });
    else if (kind === "tie") line.tieGoesTo = /** @type {Result} */ (id);
    else if (button.id === "mob-strikes") mob.strikeNext();
    else if (button.id === "mob-relents") mob.relents = !mob.relents;
    else if (button.id === "mob-leave") this.#matchup.split(sides, her);
    else if (button.id === "mob-split") this.#matchup.split(sides, sides.attackers.slice(1));
    else return;
    if (!mob.result(line) && kind === "throw")
      arm(/** @type {HTMLElement} */ (button.parentElement));
    document.dispatchEvent(new Event("change"));
  }

  /** @param {Event} event */
  #select({ target }) {
    if (!(target instanceof HTMLSelectElement)) return;
    if (target.closest("#mob-with")) this.#matchup.join(target.value);
    else setFromMore(this.#partOf(target).line.challenge, target);
  }
}
