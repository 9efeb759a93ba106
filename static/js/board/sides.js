// Choosing a whole side or group of copies, counting each side, and folding the dead away.

import { all, element, get, targetIn } from "../dom.js";
import { choose, chosen } from "./choice.js";

/** @import { Character, Scene } from "./scene.js" */

const FOLDED = "dead-folded";

/** @param {Scene} scene */
export function offerSides(scene) {
  const sides = /** @type {HTMLDialogElement} */ (get("#sides"));

  /** @type {(label: string, members: Character[]) => HTMLElement} */
  function chooser(label, members) {
    function onclick() {
      choose(members.map(({ uuid }) => uuid));
      sides.close();
    }
    return element(
      "button",
      { type: "button", onclick },
      `${label[0].toUpperCase()}${label.slice(1)} (${members.length})`,
    );
  }

  document.addEventListener("click", (event) => {
    if (!targetIn(event, "[data-opens=sides]")) return;
    const living = [...scene.cast.values()].filter(({ dead }) => !dead);
    /** @param {"side" | "copyOf"} key */
    const by = (key) =>
      [...new Set(living.map((each) => each[key]).filter(Boolean))].map((name) =>
        chooser(
          name,
          living.filter((each) => each[key] === name),
        ),
      );
    get("#groups").replaceChildren(...by("side"), ...by("copyOf"));
  });

  const fold = /** @type {HTMLInputElement} */ (get("#fold"));
  fold.addEventListener("change", () => document.body.classList.toggle(FOLDED, fold.checked));
  try {
    fold.checked = document.body.classList.toggle(FOLDED, localStorage.getItem(FOLDED) === "true");
    fold.addEventListener("change", () => localStorage.setItem(FOLDED, String(fold.checked)));
  } catch {
    // A browser that stores nothing keeps the view until the page is left.
  }
}

/** @param {Scene} scene */
export function drawSides(scene) {
  const isFolded = document.body.classList.contains(FOLDED);
  // Nobody can be hit who cannot be seen.
  for (const { uuid } of chosen(scene).filter(({ dead }) => dead && isFolded)) {
    /** @type {HTMLInputElement} */ (get(`#pick-${uuid}`)).checked = false;
  }
  for (const section of all("#cast [data-side]")) {
    const members = [...scene.cast.values()].filter(({ side }) => side === section.dataset.side);
    const dead = members.filter((each) => each.dead).length;
    get(".count", section).textContent = ` · ${members.length}`;
    Object.assign(get(".folded", section), {
      hidden: !(isFolded && dead),
      textContent: `${dead} dead`,
    });
  }
}
