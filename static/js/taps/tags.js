// Showing each tap that waits where its result will appear: on a row, a track or a question.

import { all, element, find } from "../dom.js";
import { fieldsOf, isDeclaration, isSetAside } from "./queue.js";

/** @import { Queue, Tap } from "./queue.js" */

const FATES = ["not applied", "not confirmed", "sent", "waiting"];
const MOST_NAMED = 6;
// What a tag must leave in sight.
const KEPT_CLEAR =
  ".track, .concealed, .headline, .unknown-state, .state > b:not(.calm), .state .grave";

/**
 * @param {Queue} queue
 * @param {object} places
 * @param {(uuid: string) => HTMLElement | null} [places.rowOf]
 * @param {(fields: URLSearchParams) => HTMLElement | null} [places.alsoAnswers]
 */
export function drawTags(queue, { rowOf = () => null, alsoAnswers }) {
  /** @type {Map<HTMLElement, Tap[]>} */
  const tagged = new Map();
  /** @type {Set<HTMLElement>} */
  const answered = new Set();
  for (const tap of [...queue.setAside(), ...queue.undrawn()]) {
    const fields = fieldsOf(tap);
    const own = isSetAside(tap) ? null : alsoAnswers?.(fields);
    const asked = isSetAside(tap) ? [] : [...questionsAnswered(fields), own];
    const buttons = asked.flatMap((each) => (each ? (find(".answers", each) ?? each) : []));
    for (const each of buttons) answered.add(each);
    const rows =
      own || (isDeclaration(tap) && !isSetAside(tap)) ? [] : fields.getAll("target").map(rowOf);
    for (const place of [...rows, ...buttons]) {
      if (place) tagged.set(place, [...(tagged.get(place) ?? []), tap]);
    }
  }
  for (const each of [...all(".answered"), ...answered])
    each.classList.toggle("answered", answered.has(each));
  const kept = [...tagged].map(([place, taps]) => tag(place, taps));
  for (const old of all(".pending")) if (!kept.includes(old)) old.remove();
}

/** @param {URLSearchParams} fields */
function questionsAnswered(fields) {
  const [action, target] = [fields.get("action") ?? "", fields.get("target")];
  if (action === "roll_everything") return all("#ask-rolls, [data-owed]");
  const ids = [
    `ask-${target}-${fields.get("question")?.replaceAll(":", "-")}`,
    `ask-${fields.get("request")}`,
    `wait-${fields.get("request")}`,
  ];
  if (["run_clock", "make_up_gap"].includes(action)) ids.push(`ask-gap-${fields.get("scene")}`);
  if (action === "here") ids.push(`here-${target}`);
  return ids.map((id) => document.getElementById(id));
}

/** @param {Tap} tap */
function fateOf(tap) {
  if (tap.refused) return "not applied";
  if (tap.saved) return "sent";
  return isSetAside(tap) ? "not confirmed" : "waiting";
}

/**
 * The newest are named, and any that there is no room for are counted.
 * @param {Tap[]} taps
 * @param {number} most
 */
function phrases(taps, most) {
  const parts = FATES.flatMap((fate) => {
    const briefs = taps.filter((tap) => fateOf(tap) === fate).map((tap) => tap.brief || tap.label);
    if (!briefs.length) return [];
    if (!most) return `${briefs.length} ${fate};`;
    const named =
      briefs.length > most ? [`${briefs.length - most} earlier`, ...briefs.slice(-most)] : briefs;
    return [
      ...named.map((each, at) => (at < named.length - 1 ? `${each} +` : `${each},`)),
      `${fate};`,
    ];
  });
  return parts.map((each, at) => (at < parts.length - 1 ? each : each.slice(0, -1)));
}

/**
 * @param {HTMLElement} place
 * @param {Tap[]} taps
 */
function tag(place, taps) {
  const name = phrases(taps, taps.length).join(" ");
  // The room that it has depends on the width of the window, and on what else the row shows.
  const fittedTo = `${innerWidth} ${place.dataset.waits}`;
  const old = find(":scope > .pending", place);
  if (old?.getAttribute("aria-label") === name && old.dataset.fittedTo === fittedTo) return old;
  old?.remove();

  // Every wording is laid out at once, the fullest first, and the first that fits is kept.
  const most = Math.min(taps.length, MOST_NAMED);
  const named = Array.from({ length: most }, (_, fewer) => phrases(taps, most - fewer));
  const counted = wording(phrases(taps, 0));
  const tried = [...named.map(wording), counted];
  place.append(...tried);
  giveRoom(place, tried);
  const made = tried.find(fits) ?? counted;
  for (const each of tried) if (each !== made) each.remove();

  made.classList.toggle("refused", taps.some(isSetAside));
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", name);
  made.dataset.fittedTo = fittedTo;
  return made;
}

/** @param {string[]} words */
function wording(words) {
  const spans = words.flatMap((each) => [" ", element("span", {}, each)]).slice(1);
  return element("span", { className: "pending" }, ...spans);
}

/** @param {HTMLElement} made */
const fits = (made) =>
  made.scrollHeight <= made.clientHeight + 1 && made.scrollWidth <= made.clientWidth;

/**
 * A tag reaches left only as far as something that it must leave in sight, and is level with.
 * @param {HTMLElement} place
 * @param {HTMLElement[]} tags
 */
function giveRoom(place, tags) {
  const kept = all(KEPT_CLEAR, place).map((each) => {
    const inked = new Range();
    inked.selectNodeContents(each);
    const { top, bottom, right } = inked.getBoundingClientRect();
    return { top, bottom, right: Math.min(right, each.getBoundingClientRect().right) };
  });
  const rooms = tags.map((each) => {
    const { top, bottom, right } = each.getBoundingClientRect();
    const level = kept.filter((box) => box.top + 3 < bottom && top < box.bottom - 3);
    return right - Math.max(0, ...level.map((box) => box.right)) - 4;
  });
  tags.forEach((each, at) => {
    each.style.setProperty("--room", `${rooms[at]}px`);
  });
}
