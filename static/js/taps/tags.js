// Showing each tap that waits where its result will appear: on a row, a track or a question.

import { all, element, find } from "../dom.js";
import { fieldsOf, isSetAside } from "./queue.js";

/** @import { Queue, Tap } from "./queue.js" */

const FATES = ["not applied", "not confirmed", "sent", "waiting"];
const MOST_NAMED = 6;
// What a tag must leave in sight.
const KEPT_CLEAR =
  ".who b, .track, .headline, .unknown-state, .state > b:not(.calm), .state .grave";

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
    const asked = isSetAside(tap) ? [] : [...questionsAnswered(fields), alsoAnswers?.(fields)];
    const buttons = asked.flatMap((each) => (each ? (find(".answers", each) ?? each) : []));
    for (const each of buttons) answered.add(each);
    const rows = fields.get("action") === "end_own_turn" ? [] : fields.getAll("target").map(rowOf);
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
  const made = place.appendChild(element("span", { className: "pending" }));
  made.classList.toggle("refused", taps.some(isSetAside));
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", name);
  made.dataset.fittedTo = fittedTo;
  made.style.setProperty("--pools", `${find(".cast-pools", place)?.offsetWidth ?? 0}px`);
  for (let most = Math.min(taps.length, MOST_NAMED); most; most--) {
    if ([false, true].some((tall) => fits(place, made, phrases(taps, most), tall))) return made;
  }
  fits(place, made, phrases(taps, 0), false);
  return made;
}

/**
 * A tag reaches left only as far as something that it must leave in sight, and is level with.
 * @param {HTMLElement} place
 * @param {HTMLElement} made
 * @param {string[]} words
 * @param {boolean} tall
 */
function fits(place, made, words, tall) {
  made.classList.toggle("tall", tall);
  made.replaceChildren(...words.flatMap((each) => [" ", element("span", {}, each)]).slice(1));
  const { top, bottom, right } = made.getBoundingClientRect();
  const edges = all(KEPT_CLEAR, place).map((kept) => {
    const inked = new Range();
    inked.selectNodeContents(kept);
    const box = inked.getBoundingClientRect();
    const isLevel = box.top + 3 < bottom && top < box.bottom - 3;
    return isLevel ? Math.min(box.right, kept.getBoundingClientRect().right) : 0;
  });
  made.style.setProperty("--room", `${right - Math.max(0, ...edges) - 4}px`);
  return made.scrollHeight <= made.clientHeight + 1 && made.scrollWidth <= made.clientWidth;
}
