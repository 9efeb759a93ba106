// Keeping in sight whoever is up, and any urgent question.

import { all, find, get } from "../dom.js";

/** @returns {() => void} To call once the board has changed. */
export function keepInSight() {
  const [order, questions] = [get("#order"), get("#questions")];
  // It has no room for a scrollbar, and a mouse's wheel only goes up and down.
  order.addEventListener("wheel", ({ deltaY }) => order.scrollBy(deltaY, 0), { passive: true });

  let wasUp = "";
  /** @type {string[]} */
  let wereUrgent = [];
  return () => {
    // Latecomers can push her along the strip. Otherwise it stays where it was scrolled to.
    const up = find(".up", order);
    const isUp = up ? `${up.offsetLeft} ${order.clientWidth}` : "";
    if (up && isUp !== wasUp) order.scrollLeft = up.offsetLeft - order.clientWidth / 5;
    wasUp = isUp;

    // The urgent come first, so one could arrive above what has been scrolled to.
    const urgent = all("[data-urgent]", questions).map(({ id }) => id);
    if (urgent.some((id) => !wereUrgent.includes(id))) questions.parentElement?.scrollTo(0, 0);
    wereUrgent = urgent;
  };
}
