// Drawing the predicted round, order and weapons in place of the server's own, and mobs in the order.

import { addToCommand, all, element, fromTemplate, get } from "../dom.js";
import { withMobs } from "./mobs.js";
import { standings } from "./turn-prediction.js";

/** @import { Mob } from "./mobs.js" */
/** @import { Weapon } from "./newcomers.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Play, Turn } from "./turn-prediction.js" */

const NOTES = { up: "up, waiting", due: "to come", acted: "✓ waiting", passed: "" };

/**
 * By selector: the server's own drawing, kept aside, and what stands in its place.
 * @type {Map<string, {drawn: Node[], shows: string}>}
 */
const covered = new Map();

/**
 * @param {Scene} scene
 * @param {Mob[]} mobs
 */
export function drawPrediction(scene, mobs) {
  const { play } = scene;
  const { fight, round, fighting, keepsTurns, order, due, acted, earlier } = play;
  const shows = play.isPredicted
    ? [fight, round, fighting, keepsTurns, order?.map(({ name }) => name), due, acted, earlier]
    : null;
  cover("#moment", shows, () => [moment(play)]);
  cover("#order", mobs.length ? [shows, mobs] : shows, () => chips(scene, mobs));
  cover("#turning", shows, () => (order?.length ? [turnButtons(play)] : []));
  const own = play.isPredicted || scene.newcomers.length ? ownWeapons(scene) : null;
  const isUp = fighting && keepsTurns;
  cover("#own", own && [own, isUp], () => [attacks(scene, own ?? [], isUp)]);
  get(".strip").hidden = !keepsTurns;
}

export function removePrediction() {
  for (const selector of [...covered.keys()]) cover(selector, null, () => []);
}

/**
 * @param {string} selector
 * @param {unknown} state What it is to show. With none, the server's drawing is put back.
 * @param {() => Node[]} draw
 */
function cover(selector, state, draw) {
  const [before, shows] = [covered.get(selector), state ? JSON.stringify(state) : undefined];
  if (shows === before?.shows) return;
  const place = get(selector);
  const drawn = before?.drawn ?? [...place.childNodes];
  place.replaceChildren(...(shows ? draw() : drawn));
  if (shows) covered.set(selector, { drawn, shows });
  else covered.delete(selector);
}

/** @param {Play} play */
function moment({ fight, round, fighting, order, due: [up] }) {
  const whileFighting = order?.length ? "over" : "fight";
  const made = fromTemplate(`moment-${fighting ? (up ? "turn" : whileFighting) : "calm"}`);
  made.classList.add("predicted");
  get("[name=fight]", made).setAttribute("value", String(fight));
  get("[name=round]", made).setAttribute("value", String(round));
  get(".round small", made).replaceWith(`${round} `, element("small", {}, "waiting"));
  if (fighting && up) {
    const done = /** @type {HTMLButtonElement} */ (get("#done-next", made));
    addToCommand(done, { slot: up });
    done.id = `done-${up.replace(".", "")}`;
  }
  return made;
}

/**
 * @param {Scene} scene
 * @param {Mob[]} mobs
 */
function chips({ play, cast }, mobs) {
  if (!play.fighting || !play.keepsTurns) return [];
  if (!play.order?.length)
    return [
      element("li", { className: "unknown" }, "The order will show when the signal is back."),
    ];
  const turns = withMobs(standings(play), mobs, (uuid) => cast.get(uuid)?.shortName ?? "");
  return turns.map((turn) => chip(turn, play.isPredicted));
}

/**
 * @param {Turn & {hasMoved: boolean, on?: string}} turn
 * @param {boolean} isPredicted
 */
function chip({ slot, name, standing, note, hidden, side, hasMoved, on }, isPredicted) {
  const saved = standing === "acted" ? `✓ ${note}` : note;
  const waits = isPredicted && (hasMoved || standing === "up");
  const told = on ? `→ ${on}` : waits ? NOTES[standing] : saved;
  const made = fromTemplate("turn-template", { name, note: hidden ? `${told} · hidden` : told });
  made.classList.add(standing);
  made.classList.toggle("predicted", isPredicted);
  made.classList.toggle("mob", Boolean(on));
  made.classList.toggle("unrevealed", hidden);
  if (standing === "up") made.setAttribute("aria-current", "step");
  markSide(made, side);
  addToCommand(get("button", made), { slot });
  return made;
}

/**
 * @param {HTMLElement} within
 * @param {string} side
 */
function markSide(within, side) {
  const mark = get(".side-mark", within);
  mark.classList.add(side);
  mark.setAttribute("aria-label", side);
}

/** @param {Play} play */
function turnButtons({ earlier, due: [up = ""] }) {
  const made = fromTemplate("turning-template");
  // Someone may have come in ahead, so Back names the turn that it returns wherever that is known.
  const returned = earlier.at(-1)?.due[0];
  addToCommand(
    get("[value*=turn_back]", made),
    returned ? { slot: up, to: returned } : { slot: up },
  );
  return made;
}

/** @param {Scene} scene */
function ownWeapons(scene) {
  const { fighting, keepsTurns } = scene.play;
  const armed = fighting && keepsTurns ? scene.acting() : [...scene.cast.values()];
  const own = distinct(armed.flatMap(({ attacks, dead }) => (dead ? [] : attacks)));
  if (fighting && keepsTurns) return own;
  const { usual, mostOwn } = scene.weapons;
  return own.filter((each) => !usual.map(String).includes(String(each))).slice(0, mostOwn);
}

/** @param {Weapon[]} weapons */
const distinct = (weapons) => [...new Map(weapons.map((each) => [String(each), each])).values()];

/**
 * @param {Scene} scene
 * @param {Weapon[]} own
 * @param {boolean} isUp
 */
function attacks({ weapons: { ownKey: key } }, own, isUp) {
  const made = own.map(([name, summary, value], place) => {
    const weapon = fromTemplate("weapon-template", { name, summary, key });
    if (place) get("kbd", weapon).remove();
    if (weapon instanceof HTMLButtonElement) {
      addToCommand(weapon, { preset: value });
      Object.assign(weapon.dataset, { label: name, brief: summary }, !place && { key });
    }
    for (const radio of all("input", weapon)) {
      radio.setAttribute("value", value);
      if (!place) radio.dataset.pick = key;
    }
    return weapon;
  });
  return element("div", { className: `presets picks own ${isUp ? "hers" : ""}` }, ...made);
}
