// A card's dialog, with what few challenges need: bids, any other Ability, and striking back.

import { all } from "../dom.js";
import { ABILITY, nameOf } from "./challenge.js";
import { chipOf } from "./challenge-words.js";
import { drawOptions } from "./chips.js";

/** @import { Attack, Challenge, Role } from "./challenge.js" */

/**
 * @typedef {object} Setting
 * @property {(challenge: Challenge, role: Role) => (string | number)[][]} options Each value, with its label.
 * @property {(challenge: Challenge, role: Role) => string | number} get
 * @property {(challenge: Challenge, role: Role, value: string) => void} set
 */

const EXTRA_BIDS = [0, 1, 2, 3, 4];
const STEPS = [-2, -1, 0, 1, 2, 3];
const NONE = ["", "None"];

/** @type {(challenge: Challenge, role: Role) => string} */
const abilityOf = ({ sides }, role) =>
  sides[role].retests.find((id) => id.startsWith(ABILITY)) ?? "";

/** @type {(challenge: Challenge, role: Role) => Attack[]} */
function attacksOf({ isPhysical, contestants, terms }, role) {
  const { attacks } = contestants[role];
  const others = terms.weapons.filter((each) => !attacks.map(nameOf).includes(nameOf(each)));
  return isPhysical ? [...attacks, ...others] : [];
}

/** @type {Record<string, Setting>} */
const SETTINGS = {
  bids: {
    options: (challenge, role) => {
      const opening = challenge.bids(role) - challenge.sides[role].extraBids;
      return EXTRA_BIDS.map((extra) => [extra, opening + extra]);
    },
    get: ({ sides }, role) => sides[role].extraBids,
    set({ sides }, role, value) {
      sides[role].extraBids = Number(value);
    },
  },
  trait: {
    options: (challenge, role) => [NONE, ...challenge.traits(role).map((name) => [name, name])],
    get: ({ sides }, role) => sides[role].trait,
    set({ sides }, role, value) {
      sides[role].trait = value;
    },
  },
  ability: {
    options: ({ contestants }, role) => [
      NONE,
      ...Object.values(contestants[role].abilities)
        .filter(({ retest }) => retest.left)
        .map(({ retest }) => [retest.id, `${retest.name} ${retest.left}`]),
    ],
    get: abilityOf,
    set: (challenge, role, id) => challenge.toggleRetest(role, id || abilityOf(challenge, role)),
  },
  attack: {
    options: (challenge, role) => [
      NONE,
      ...attacksOf(challenge, role).map((each) => [nameOf(each), chipOf(challenge, role, each)]),
    ],
    get: ({ sides }, role) => (sides[role].attack ? nameOf(sides[role].attack) : ""),
    set(challenge, role, name) {
      challenge.sides[role].attack =
        attacksOf(challenge, role).find((a) => nameOf(a) === name) ?? null;
    },
  },
  damage: {
    options(challenge, role) {
      const { attack } = challenge.sides[role];
      const [[levels, mark]] = attack ? challenge.damage(role, attack) : [[0, ""]];
      const steps = attack ? STEPS.filter((by) => levels + by > 0) : [];
      return steps.map((by) => [by, `${levels + by} ${mark}`]);
    },
    get: () => 0,
    set: (challenge, role, by) => challenge.step(role, Number(by)),
  },
};

/** @param {HTMLElement} select */
function settingOf(select) {
  const role = /** @type {Role} */ (select.closest("[data-role]")?.getAttribute("data-role"));
  return { role, setting: SETTINGS[select.dataset.sets ?? ""] };
}

/**
 * @param {HTMLElement} dialog
 * @param {Challenge} challenge
 */
export function drawMore(dialog, challenge) {
  for (const select of all("[data-sets]", dialog)) {
    const { role, setting } = settingOf(select);
    const options = setting
      .options(challenge, role)
      .map(([value, label]) => ({ value: String(value), label: String(label) }));
    drawOptions(select, options, String(setting.get(challenge, role)));
    select.closest(".field")?.toggleAttribute("hidden", options.length < 2);
  }
}

/**
 * @param {Challenge} challenge
 * @param {HTMLSelectElement} select
 */
export function setFromMore(challenge, select) {
  const { role, setting } = settingOf(select);
  setting.set(challenge, role, select.value);
}
