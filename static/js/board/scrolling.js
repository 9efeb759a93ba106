// Keeping in sight whoever is up, and any urgent question.

import { all, find, get, targetIn } from "../dom.js";
import { chosen } from "./choice.js";

/** @import { Scene } from "./scene.js" */

// A turn that moves this soon after a press on this screen is followed.
const OWN_PRESS_MS = 2000;

/**
 * @param {Scene} scene
 * @returns {() => void} To call once the board has changed.
 */
export function keepInSight(scene) {
  const [order, questions] = [get("#order"), get("#questions")];
  // It has no room for a scrollbar, and a mouse's wheel only goes up and down.
  order.addEventListener("wheel", ({ deltaY }) => order.scrollBy(deltaY, 0), { passive: true });

  // A key presses its button, so this hears of keys too.
  let pressedAt = 0;
  document.addEventListener(
    "click",
    (event) => {
      pressedAt = targetIn(event, "#moment, #turning, .challenge") ? Date.now() : 0;
    },
    true,
  );

  let wasUp = "";
  let wasDue = scene.play.due[0];
  /** @type {string[]} */
  let wereUrgent = [];
  return () => {
    // Latecomers can push her along the strip. Otherwise it stays where it was scrolled to.
    const up = find(".up", order);
    const isUp = up ? `${up.offsetLeft} ${order.clientWidth}` : "";
    if (up && isUp !== wasUp) order.scrollLeft = up.offsetLeft - order.clientWidth / 5;
    wasUp = isUp;

    // Rows move only for this screen's press: someone else's Pass could take one from under a finger.
    const [due] = scene.play.due;
    if (due !== wasDue && Date.now() - pressedAt < OWN_PRESS_MS && !chosen(scene).length)
      find("#cast .up")?.scrollIntoView({ block: "nearest" });
    wasDue = due;

    // The urgent come first, so one could arrive above what has been scrolled to.
    const urgent = all("[data-urgent]", questions).map(({ id }) => id);
    if (urgent.some((id) => !wereUrgent.includes(id))) questions.parentElement?.scrollTo(0, 0);
    wereUrgent = urgent;
  };
}
