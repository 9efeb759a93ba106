// The board on a phone: which question shows, all of them over the cast, and keeping rows in sight.

import { all, get, targetIn } from "../dom.js";
import { chosen, rowOf } from "./choice.js";

/** @import { Scene } from "./scene.js" */

// As in the stylesheets.
export const phone = matchMedia("screen and (max-width: 899px)");

export class PhoneBoard {
  #scene;
  #cast = get("#cast");
  #isOnQuestions = false;
  /**
   * The ids of the open questions. The first is the one that shows.
   * @type {string[]}
   */
  #newestFirst = [];
  /** @type {string[]} */
  #wereChosen = [];
  /** @type {{from: number, to: number} | null} */
  #lift = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    document.addEventListener("pointerdown", (event) => {
      this.#isOnQuestions = Boolean(targetIn(event, "#questions"));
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
    const pressing = questions.filter((each) => !each.matches(".muted"));
    const unanswered = pressing.filter(
      (each) => !(isStalled && each.matches(".answered, :has(.answered)")),
    );
    const open = unanswered.length ? unanswered : pressing;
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
    if (this.#newestFirst.length && !foremost && this.#isOnQuestions) openAll(false);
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
}

/** @param {HTMLElement} question */
const isUrgent = (question) => "urgent" in question.dataset;

/** @param {boolean} open */
function openAll(open) {
  document.body.classList.toggle("all-questions", open);
  get("#all-questions").setAttribute("aria-expanded", String(open));
  get("#feed").scrollTop = 0;
}
