// Choosing a whole side or group of copies, and this screen's own view of the cast.

import { all, element, get, targetIn } from "../dom.js";
import { choose, chosen } from "./choice.js";

/** @import { Character, Scene } from "./scene.js" */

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

  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-view]", sides))) {
    const view = box.dataset.view ?? "";
    box.addEventListener("change", () => document.body.classList.toggle(view, box.checked));
    try {
      box.checked = document.body.classList.toggle(view, localStorage.getItem(view) === "true");
      box.addEventListener("change", () => localStorage.setItem(view, String(box.checked)));
    } catch {
      // A browser that stores nothing keeps the view until the page is left.
    }
  }
}

/** @param {Scene} scene */
export function foldTheDead(scene) {
  const dead = document.body.classList.contains("dead-folded")
    ? [...scene.cast.values()].filter(({ dead }) => dead)
    : [];
  // Nobody can be hit who cannot be seen.
  for (const { uuid } of chosen(scene).filter((each) => dead.includes(each))) {
    /** @type {HTMLInputElement} */ (get(`#pick-${uuid}`)).checked = false;
  }
  get("#folded").hidden = !dead.length;
  get("#folded").textContent = `${dead.length} dead, folded away`;
}
