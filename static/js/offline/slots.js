// Filling in a dialog that was drawn for nobody in particular. See larp/taps/offline/placeholders.py.

import { addToCommand, all, element, fill, find, get } from "../dom.js";
import { lastOf, listed } from "../taps/labels.js";

/**
 * A player knows others only by their seats, and nobody knows a newcomer's seat yet.
 * @typedef {{uuid?: string, seat?: string, name: string}} Person
 *
 * @typedef {object} Cast What the page knows of the scene.
 * @property {() => Person[]} people
 * @property {(uuid: string) => string} nameOf
 * @property {(uuid: string) => string | undefined} [kindOf] For a newcomer.
 * @property {(slot: string) => {name: string, isUp: boolean, later: Choice[]}} [turn]
 * @property {(box: string) => string} [typedPlace]
 *
 * @typedef {[value: string | undefined, label: string]} Choice
 */

const ENVELOPE = ["member", "scene", "fight", "round", "question", "target"];

/**
 * @param {HTMLTemplateElement} template
 * @param {URLSearchParams} fields Of the tap that opens it.
 * @param {Cast} cast
 * @param {object} chosen
 * @param {(mark: number) => boolean} chosen.allHave
 * @param {{action: string, name: string}[]} chosen.endings
 * @param {string} [chosen.title]
 */
export function fillIn(template, fields, cast, { allHave, endings, title }) {
  const targets = fields.getAll("target").filter(Boolean);
  const turn =
    fields.get("action") === "move_turn" ? cast.turn?.(lastOf(fields, "slot")) : undefined;
  const names = turn?.name ?? listed(targets.map(cast.nameOf));
  const content = fill(template, { names, power: lastOf(fields, "power") });
  const form = /** @type {HTMLFormElement} */ (get("form", content));
  form.dataset.offline = "";
  if (title) get("h2", content).textContent = title;

  for (const button of all("[name=do]", form)) {
    const { only, unless, alone, unlessUp } = button.dataset;
    const unsuited = (only && !allHave(Number(only))) || (unless && allHave(Number(unless)));
    if (unsuited || (alone && targets.length > 1) || (unlessUp && turn?.isUp)) button.remove();
  }
  offerEndings(form, endings);
  offerChoices(form, { ...listsOf(cast.people(), targets), laterTurns: turn?.later ?? [] });
  for (const box of /** @type {HTMLInputElement[]} */ (all(".places input", form))) {
    box.value = cast.typedPlace?.(box.name.replace("initial-", "")) ?? "";
  }
  carry(form, fields);
  dropEmptyMenus(form);
  openTopics(form, lastOf(fields, "subject").split(","));
  return content;
}

/**
 * @param {Person[]} people
 * @param {string[]} targets
 * @returns {Record<string, Choice[]>}
 */
export function listsOf(people, targets) {
  const others = people.filter(({ uuid = "" }) => !targets.includes(uuid));
  const byName = [...people].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  /** @type {(person: Person) => Choice} */
  const bySeat = ({ seat, name }) => [seat, name];
  return {
    byUuid: byName.map(({ uuid, name }) => [uuid, name]),
    others: others.map(bySeat),
    everyone: [...others, ...people.filter((each) => !others.includes(each))].map(bySeat),
  };
}

/**
 * A select gains an option for each in the list that it names, and a button or a tick is repeated for each.
 * @param {HTMLElement} form
 * @param {Record<string, Choice[]>} lists
 */
export function offerChoices(form, lists) {
  for (const slot of all("[data-each]", form)) {
    const choices = lists[slot.dataset.each ?? ""].filter(([value]) => value);
    if (slot instanceof HTMLSelectElement) {
      slot.append(...choices.map(([value, label]) => new Option(label, value)));
      continue;
    }
    const copies = choices.map(([value = "", label]) => {
      const copy = /** @type {HTMLElement} */ (slot.cloneNode(true));
      const control = /** @type {HTMLButtonElement} */ (find("input", copy) ?? copy);
      if (slot.dataset.field) addToCommand(control, { [slot.dataset.field]: value });
      else control.value = value;
      (find("span", copy) ?? copy).textContent = label;
      return copy;
    });
    slot.replaceWith(...copies);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {{action: string, name: string}[]} endings
 */
function offerEndings(form, endings) {
  const offered = all("[data-label]", form).map(({ dataset }) => dataset.label);
  for (const ending of endings) {
    const label = `End “${ending.name}”`;
    if (offered.includes(label)) continue;
    offered.push(label);
    const button = element(
      "button",
      { name: "do", value: String(new URLSearchParams(ending)) },
      label,
    );
    button.dataset.label = label;
    find("[data-endings]", form)?.append(button);
  }
}

/**
 * What the opening tap carried: its envelope, and whatever was already chosen or typed.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 */
function carry(form, fields) {
  const creditsNobody =
    fields.has("uncredited") || fields.getAll("target").includes(lastOf(fields, "attacker"));
  for (const [name, value] of fields) {
    if (!value || name === "action" || (name === "attacker" && creditsNobody)) continue;
    const inputs = /** @type {HTMLInputElement[]} */ (all(`[name="${CSS.escape(name)}"]`, form));
    const [input] = inputs;
    if (ENVELOPE.includes(name)) {
      form.prepend(element("input", { type: "hidden", name, value }));
    } else if (input?.matches("[type=text], [name=slot], [name=power]")) {
      input.value = value;
    } else if (input instanceof HTMLSelectElement) {
      if ([...input.options].some((option) => option.value === value)) input.value = value;
    } else if (input?.matches("[type=radio]")) {
      for (const radio of inputs)
        radio.checked = radio.value.split("\t")[0] === value.split("\t")[0];
    }
  }
}

/** @param {HTMLFormElement} form */
function dropEmptyMenus(form) {
  for (const menu of all(".menu, .menu-group > div", form).filter(
    (each) => !each.children.length,
  )) {
    if (menu.previousElementSibling?.matches("h3")) menu.previousElementSibling.remove();
    (menu.closest("section") ?? menu).remove();
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} subjects
 */
function openTopics(form, subjects) {
  const topics = /** @type {HTMLDetailsElement[]} */ (all("[data-subjects]", form));
  const wanted = topics.filter(({ dataset }) =>
    dataset.subjects?.split(" ").some((each) => subjects.includes(each)),
  );
  for (const topic of wanted) topic.open = true;
  form.prepend(...wanted);
}
