// What each will do: as the server last sent it, and as the waiting taps will leave it. No DOM.

import { fieldsOf, isDeclaration } from "../taps/queue.js";

/** @import { Character, Scene } from "./scene.js" */
/** @import { Play } from "./turn-prediction.js" */

// While more than these have yet to declare, the strip's count says so, and their rows do not.
const FEW = 5;

/**
 * @typedef {object} Declaration
 * @property {number} fight
 * @property {number} round
 * @property {string} at A UUID, or empty.
 * @property {string} category Empty for what is not played as a challenge.
 * @property {string} attack
 * @property {string} gift
 * @property {boolean} defends
 * @property {string} words
 * @property {boolean} holds Not if its target has since fallen, left or been hidden.
 * @property {boolean} [waits] Its tap has yet to be saved.
 *
 * @typedef {object} Declarer
 * @property {string} uuid
 * @property {boolean} isNpc
 * @property {string[]} gifts
 * @property {boolean} isAsked She is a player's character, and players make entries.
 * @property {Declaration | null} last For this round, or else her last in this fight.
 */

/**
 * Each one's last, by her UUID.
 * @param {Iterable<Declarer>} saved
 * @param {{body: string}[]} taps Those of this scene, oldest first.
 */
export function lastDeclared(saved, taps) {
  const last = new Map([...saved].flatMap(({ uuid, last }) => (last ? [[uuid, last]] : [])));
  for (const fields of taps.filter(isDeclaration).map(fieldsOf)) {
    const when = { fight: Number(fields.get("fight")), round: Number(fields.get("round")) };
    for (const uuid of fields.getAll("target")) {
      const was = last.get(uuid);
      const now =
        fields.get("action") === "declare" ? planOf(fields, uuid) : canRepeat(was, when) && was;
      if (now) last.set(uuid, { ...now, ...when, waits: true });
    }
  }
  return last;
}

/**
 * @param {Declaration | undefined} last
 * @param {{fight: number, round: number}} now
 */
export const canRepeat = (last, { fight, round }) =>
  Boolean(last?.holds && last.fight === fight && last.round < round);

/**
 * @param {URLSearchParams} fields
 * @param {string} uuid Who declares.
 */
function planOf(fields, uuid) {
  const given = (/** @type {string} */ name) => fields.get(name)?.trim() ?? "";
  const none = {
    at: "",
    category: "",
    attack: "",
    gift: "",
    defends: false,
    words: "",
    holds: true,
  };
  if (given("defends")) return { ...none, defends: true };
  if (given("words")) return { ...none, words: given("words") };
  const [at, gift] = [given("at"), given("gift")];
  if (!at || at === uuid) return gift ? { ...none, gift } : null;
  return { ...none, at, gift, category: given("category"), attack: given("attack").split("\t")[0] };
}

/**
 * The UUIDs of those who have an action to come. With no order known, that is all the living.
 * @param {Play} play
 * @param {Character[]} cast
 */
export function stillToAct({ fighting, keepsTurns, order, due }, cast) {
  const living = cast.flatMap(({ uuid, dead }) => (dead ? [] : uuid));
  const coming = order?.flatMap(({ slot, rows }) => (due.includes(slot) ? rows : []));
  return new Set(fighting && keepsTurns ? (coming ?? living) : []);
}

/**
 * @param {Scene} scene
 * @param {Character} character
 */
const isInOrder = ({ play, toAct }, { uuid }) =>
  toAct.has(uuid) ||
  Boolean(play.order?.some(({ rows, standing }) => standing !== "passed" && rows.includes(uuid)));

/**
 * Of the players' characters. One who has acted without declaring is no longer counted.
 * @param {Scene} scene
 */
export function countOf(scene) {
  const asked = [...scene.cast.values()].filter(({ uuid }) => scene.declarerOf(uuid)?.isAsked);
  const declared = asked.filter((each) => {
    const made = scene.declared(each.uuid);
    return scene.toAct.has(each.uuid) ? made?.holds : made && isInOrder(scene, each);
  });
  const awaited = asked.filter((each) => scene.toAct.has(each.uuid) && !declared.includes(each));
  return { declared: declared.length, asked: declared.length + awaited.length };
}

/**
 * @param {Pick<Declaration, "at" | "category" | "gift" | "defends" | "words">} made
 * @param {Scene} scene
 */
export function inWords({ at, category, gift, defends, words }, scene) {
  if (defends) return "defends";
  const how = gift || (scene.categories.indexOf(category) > 0 ? titled(category) : "");
  return words || [how, at && `→ ${scene.cast.get(at)?.shortName ?? "?"}`].join(" ").trim();
}

/** @param {string} word */
export const titled = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * By UUID, for the whole cast.
 * @param {Scene} scene
 */
export function wordsOnRows(scene) {
  const cast = [...scene.cast.values()];
  const aims = [...scene.toAct].map((uuid) => scene.declarationOf(uuid)?.at);
  const { declared, asked } = countOf(scene);
  /** @param {Character} character */
  function own(character) {
    const [made, isToAct] = [scene.declared(character.uuid), scene.toAct.has(character.uuid)];
    if (made?.holds && isInOrder(scene, character))
      return { own: inWords(made, scene), tone: isToAct ? "" : "spent" };
    if (isToAct && made) return { own: "needs a new target", tone: "sore" };
    const isAwaited = isToAct && scene.declarerOf(character.uuid)?.isAsked;
    return { own: isAwaited && asked - declared <= FEW ? "has not declared" : "", tone: "spent" };
  }
  return new Map(
    cast.map((each) => {
      const count = aims.filter((at) => at === each.uuid).length;
      return [each.uuid, { ...own(each), attackers: count > 1 ? `${count} attackers` : "" }];
    }),
  );
}
