// The storyteller's pass through a group, in which each tap on a row gives the next a target.

import { all, get, targetIn } from "../dom.js";
import { arm } from "../presses.js";
import { drawChips, drawOptions, setText } from "./chips.js";
import { choose, chosen, rowOf } from "./choice.js";
import { canRepeat, inWords, titled } from "./declarations.js";

/** @import { Character, Scene } from "./scene.js" */

/** @typedef {{id: string, label: string, fields: Record<string, string>}} Use */

const NOTHING = { at: "", category: "", gift: "", defends: false, words: "" };

export class Declaring {
  #panel = get("#declaring");
  #words = /** @type {HTMLInputElement} */ (get("#declaring-words input"));
  #scene;
  /**
   * The UUIDs of those still to be done. With none, it is closed.
   * @type {string[]}
   */
  #left = [];
  #round = "";
  /** The ids of the chips that are on. */
  #who = "";
  #use = "";

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    /** @type {(id: string, act: () => void) => void} */
    const onPress = (id, act) =>
      get(id).addEventListener("click", (event) => {
        // A key can press what a finger cannot.
        if (!targetIn(event, "[data-arming]")) act();
        document.dispatchEvent(new Event("change"));
      });
    onPress("#declare", () => (this.#left.length ? this.#close() : this.#open()));
    onPress("#same-again", () => this.#repeat(this.#npcsToRepeat()));
    onPress("#declaring-done", () => this.#close());
    onPress("#declaring-defends", () => this.#declare({ defends: "on" }));
    onPress("#declaring-again", () => this.#repeat(this.#repeating(this.#group())));
    onPress("#declaring-skip", () => this.#moveOn(this.#group()));
    this.#panel.addEventListener("click", (event) => this.#pressChip(event));
    get("#declaring-other select").addEventListener("change", ({ target }) => {
      this.#use = /** @type {HTMLSelectElement} */ (target).value;
    });
    get("#declaring-words").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#words.value.trim()) this.#declare({ words: this.#words.value.trim() });
      this.#words.blur();
    });
    get("#cast").addEventListener("click", (event) => this.#pressRow(event));
    document.addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || !this.#left.length) return;
        this.#close();
        document.dispatchEvent(new Event("change"));
      },
      true,
    );
  }

  draw() {
    const { play, cast } = this.#scene;
    const isInPlay = play.fighting && play.keepsTurns;
    const isSameRound = isInPlay && this.#round === `${play.fight} ${play.round}`;
    this.#left = this.#left.filter((uuid) => isSameRound && cast.has(uuid));
    const group = this.#group();
    const [button, again] = [get("#declare"), get("#same-again")];
    button.hidden = !isInPlay;
    button.setAttribute("aria-expanded", String(group.length > 0));
    const repeating = this.#npcsToRepeat().length;
    if (again.hidden && repeating) arm(again);
    again.hidden = !repeating;
    setText(get("small", again), `for ${repeating}`);

    // The panel and the card share a place, so a tap that was meant for one must miss the other.
    if (!this.#panel.hidden && !group.length)
      all("#declaring ~ :is(.challenge, .hit)").forEach(arm);
    this.#panel.hidden = !group.length;
    document.body.classList.toggle("declaring", group.length > 0);
    for (const each of cast.values())
      rowOf(each.uuid)?.classList.toggle("declares", group.includes(each));
    if (group.length) this.#drawPanel(group);
  }

  /** @param {Character[]} group */
  #drawPanel(group) {
    const scopes = this.#scopes();
    const scope = scopes.find(({ id }) => id === this.#who) ?? scopes[0];
    setText(get("#declarers"), `${scope.label}:`);
    const who = scopes.map((each) => ({ ...each, isOn: each === scope }));
    drawChips(get("#declaring-who"), who, "");
    const [own, others] = this.#uses(group);
    const uses = own.map((each) => ({ ...each, isOn: each.id === this.#use }));
    drawChips(get("#declaring-uses"), uses, "");
    const other = others.find(({ id }) => id === this.#use);
    const options = others.map(({ id, label }) => ({ value: id, label }));
    drawOptions(get("#declaring-other select"), options, other?.id ?? "");
    setText(get("#declaring-other span"), other?.label ?? "Other…");
    get("#declaring-other").classList.toggle("on", Boolean(other));
    get("#declaring-again").setAttribute("aria-disabled", String(!this.#repeating(group).length));
  }

  /** With no row chosen: the foes who have not declared, or else anyone who has not. */
  #open() {
    const scene = this.#scene;
    const able = [...scene.cast.values()].filter((each) => scene.toAct.has(each.uuid));
    const foes = able.filter(({ side, uuid }) => side === "foes" && this.#isNpc(uuid));
    const hasNot = (/** @type {Character} */ { uuid }) => !scene.declared(uuid)?.holds;
    const picked = chosen(scene);
    const groups = [picked, foes.filter(hasNot), able.filter(hasNot), foes, able];
    this.#left = (groups.find(({ length }) => length) ?? []).map(({ uuid }) => uuid);
    this.#round = `${scene.play.fight} ${scene.play.round}`;
    [this.#who, this.#use] = [picked.length > 1 ? "all" : "", ""];
    choose([]);
  }

  #close() {
    this.#left = [];
    this.#words.value = "";
  }

  /** The next alone; with her fellow copies; and everyone who is left. */
  #scopes() {
    const left = this.#left.flatMap((uuid) => this.#scene.cast.get(uuid) ?? []);
    if (!left.length) return [];
    const [{ shortName, copyOf }] = left;
    const copies = left.filter((each) => copyOf && each.copyOf === copyOf);
    const scopes = [{ id: "", label: shortName, members: left.slice(0, 1) }];
    if (copies.length > 1 && copies.length < left.length)
      scopes.push({ id: "copies", label: `${copyOf} ×${copies.length}`, members: copies });
    if (left.length > 1) scopes.push({ id: "all", label: `All ${left.length}`, members: left });
    return scopes;
  }

  /** Those for whom the next tap declares. */
  #group() {
    const scopes = this.#scopes();
    return (scopes.find(({ id }) => id === this.#who) ?? scopes[0])?.members ?? [];
  }

  /**
   * What they all have, and then all that is a tap further away.
   * @param {Character[]} group
   * @returns {[Use[], Use[]]}
   */
  #uses(group) {
    const scene = this.#scene;
    /** @type {(namesOf: (each: Character) => string[]) => string[]} */
    const shared = (namesOf) =>
      [...new Set(namesOf(group[0]))].filter((name) =>
        group.every((each) => namesOf(each).includes(name)),
      );
    /** @type {(field: string, name: string, more?: object) => Use} */
    const use = (field, name, more) => ({
      id: `${field} ${name}`,
      label: titled(name),
      fields: { [field]: name, ...more },
    });
    const standings = Object.entries(group[0].contestant?.categories ?? {});
    /** @param {string} gift */
    const categoryOf = (gift) =>
      standings.find(([, { gifts }]) => gifts.some(({ name }) => name === gift))?.[0] ?? "";
    const own = shared(({ attacks }) => attacks.map(([name]) => name));
    const gifts = shared(({ uuid }) => scene.declarerOf(uuid)?.gifts ?? []);
    const listed = scene.weapons.usual.map(([name]) => name).filter((name) => !own.includes(name));
    return [
      [{ id: "", label: "Usual", fields: {} }, ...own.map((name) => use("attack", name))],
      [
        ...gifts.map((name) => use("gift", name, { category: categoryOf(name) })),
        ...scene.categories.slice(1).map((name) => use("category", name)),
        ...listed.map((name) => use("attack", name)),
      ],
    ];
  }

  /** @param {MouseEvent} event */
  #pressChip(event) {
    const chip = targetIn(event, "[data-chip]");
    if (!chip) return;
    if (chip.closest("#declaring-who")) this.#who = chip.dataset.chip ?? "";
    else this.#use = chip.dataset.chip ?? "";
    document.dispatchEvent(new Event("change"));
  }

  /** @param {MouseEvent} event */
  #pressRow(event) {
    const [box, group] = [targetIn(event, "[name=target]"), this.#group()];
    if (!(box instanceof HTMLInputElement && group.length)) return;
    event.preventDefault();
    // The press is taken back only once this event is over, and until then her row looks chosen.
    box.checked = false;
    const uses = this.#uses(group).flat();
    const { fields } = uses.find(({ id }) => id === this.#use) ?? uses[0];
    const others = fields.gift ? group : group.filter(({ uuid }) => uuid !== box.value);
    if (others.length) this.#declare({ ...fields, at: box.value }, others);
  }

  /**
   * @param {Record<string, string>} plan
   * @param {Character[]} group
   */
  #declare(plan, group = this.#group()) {
    const what = inWords({ ...NOTHING, ...plan }, this.#scene);
    this.#send({ action: "declare", ...plan }, `Declare (${what})`, group);
  }

  /** @param {Character[]} group */
  #repeat(group) {
    this.#send({ action: "declare_again" }, "Same again", group);
  }

  /**
   * @param {Record<string, string>} values
   * @param {string} label
   * @param {Character[]} group
   */
  #send(values, label, group) {
    if (!group.length) return;
    const fields = new URLSearchParams(values);
    for (const { uuid } of group) fields.append("target", uuid);
    const button = /** @type {HTMLButtonElement} */ (get("#send-declaration"));
    button.value = String(fields);
    button.dataset.label = label;
    this.#moveOn(group);
    button.form?.requestSubmit(button);
  }

  /** @param {Character[]} done */
  #moveOn(done) {
    this.#left = this.#left.filter((uuid) => !done.some((each) => each.uuid === uuid));
    [this.#who, this.#use, this.#words.value] = ["", "", ""];
  }

  /** @param {Character[]} group */
  #repeating(group) {
    const { lastDeclared, play, toAct } = this.#scene;
    return group.filter(
      (each) => canRepeat(lastDeclared.get(each.uuid), play) && toAct.has(each.uuid),
    );
  }

  #npcsToRepeat() {
    return this.#repeating([...this.#scene.cast.values()].filter(({ uuid }) => this.#isNpc(uuid)));
  }

  /**
   * A newcomer counts as one, since she has no phone yet.
   * @param {string} uuid
   */
  #isNpc(uuid) {
    return this.#scene.declarerOf(uuid)?.isNpc ?? true;
  }
}
