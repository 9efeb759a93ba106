// The board on a phone: which question shows, all of them over the cast, and keeping rows in sight.

import { all, element, find, get, targetIn } from "../dom.js";
import { chosen, rowOf } from "./choice.js";

/** @import { Character, Scene } from "./scene.js" */

// As in the stylesheets.
export const phone = matchMedia("screen and (max-width: 899px)");
// A turn that moves this soon after a press on this screen is followed.
const OWN_PRESS_MS = 2000;

export class PhoneBoard {
  #scene;
  #cast = get(".cast");
  #touched = { at: 0, onTurns: false, onQuestions: false };
  /**
   * The ids of the open questions. The first is the one that shows.
   * @type {string[]}
   */
  #newestFirst = [];
  /** @type {string[]} */
  #wereChosen = [];
  /** @type {{from: number, to: number} | null} */
  #lift = null;
  /** @type {string | undefined} */
  #wasUp;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#wasUp = scene.play.due[0];
    document.addEventListener("pointerdown", (event) => {
      const [onTurns, onQuestions] = ["#moment, #turning", "#questions"].map((each) =>
        Boolean(targetIn(event, each)),
      );
      this.#touched = { at: Date.now(), onTurns, onQuestions };
    });
    get("#all-questions").addEventListener("click", () =>
      openAll(!document.body.classList.contains("all-questions")),
    );
    document.addEventListener("keydown", ({ key }) => key === "Escape" && openAll(false));
    this.#cast.addEventListener("scroll", () => {
      const hasScrolled = this.#lift && Math.abs(this.#cast.scrollTop - this.#lift.to) > 1;
      if (hasScrolled && this.#wereChosen.length) this.#lift = null;
    });
  }

  /**
   * The newest shows, so that one answer leads to the next. An urgent one keeps its place.
   * @param {boolean} isStalled Then one that has been answered gives way to one that has not.
   */
  showForemost(isStalled) {
    const questions = all("#questions > *");
    const unanswered = questions.filter(
      (each) => !(isStalled && each.matches(".answered, :has(.answered)")),
    );
    const open = unanswered.length ? unanswered : questions;
    const fresh = open.filter(({ id }) => !this.#newestFirst.includes(id));
    const older = this.#newestFirst.flatMap((id) => open.find((each) => each.id === id) ?? []);
    const shown = older.filter(({ id }) => id === this.#newestFirst[0]);
    const [foremost] = [
      ...shown.filter(isUrgent),
      ...fresh,
      ...shown,
      ...older.filter(isUrgent),
      ...older,
    ];
    for (const question of questions) question.classList.toggle("foremost", question === foremost);
    if (this.#newestFirst.length && !foremost && this.#touched.onQuestions) openAll(false);
    this.#newestFirst = foremost
      ? [...new Set([foremost, ...fresh, ...older])].map(({ id }) => id)
      : [];
  }

  /**
   * The weapons may rise over the row just chosen. It is lifted clear, and put back when they fall,
   * unless the cast has been scrolled since.
   */
  followChoice() {
    const targets = chosen(this.#scene);
    const added = targets.find(({ uuid }) => !this.#wereChosen.includes(uuid));
    this.#wereChosen = targets.map(({ uuid }) => uuid);
    if (!phone.matches) return;
    get("#particulars").replaceChildren(...(targets.length === 1 ? particulars(targets[0]) : []));
    if (added) {
      openAll(false);
      const from = this.#lift?.from ?? this.#cast.scrollTop;
      rowOf(added.uuid)?.scrollIntoView({ block: "nearest" });
      this.#lift = { from, to: this.#cast.scrollTop };
    } else if (this.#lift && !targets.length) {
      this.#cast.scrollTop = this.#lift.from;
      this.#lift = null;
    }
  }

  /** Rows move only for this screen's press: someone else's Done could take one from under a finger. */
  followTurn() {
    const [up] = this.#scene.play.due;
    const isOwn = this.#touched.onTurns && Date.now() - this.#touched.at < OWN_PRESS_MS;
    if (phone.matches && isOwn && up !== this.#wasUp && !this.#wereChosen.length) {
      find(".up", this.#cast)?.scrollIntoView({ block: "nearest" });
    }
    this.#wasUp = up;
  }
}

/** @param {HTMLElement} question */
const isUrgent = (question) => "urgent" in question.dataset;

/** @param {boolean} open */
function openAll(open) {
  document.body.classList.toggle("all-questions", open);
  get("#all-questions").setAttribute("aria-expanded", String(open));
  get("#feed").scrollTop = 0;
}

/**
 * What her row has no room for.
 * @param {Character} character
 */
function particulars({ pools = [], notes = [] }) {
  const parts = [
    ...pools.map(([label, left]) => [`${label}\u00a0`, element("b", {}, String(left))]),
    ...notes,
  ];
  return parts.flatMap((part) => [" · ", part].flat()).slice(1);
}
