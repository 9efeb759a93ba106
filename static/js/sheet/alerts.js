// A new question on a player's sheet, or her turn, buzzes the phone where it can, and marks the tab.

import { all, find, get } from "../dom.js";
import { onMessage } from "../live/stream.js";

export function alertPlayer() {
  const { title } = document;
  /** @type {string[] | null} */
  let known = null;
  let wasUp = "";

  function check() {
    const asked = all("#questions [id^=ask-][data-asks]").map(({ id }) => id);
    const turn = get("#turn-now").dataset.up;
    const calls = turn ? [...asked, turn] : asked;
    // Browsers allow it only once the page has been touched, and iPhones never do.
    if (known && calls.some((id) => !known?.includes(id))) navigator.vibrate?.([200, 100, 200]);
    known = calls;
    document.title = [asked.length && `(${asked.length})`, turn && "Your turn ·", title]
      .filter(Boolean)
      .join(" ");
    document.body.classList.toggle("her-turn", Boolean(turn));

    // Only when it has moved, since this lays the page out.
    const [order, up] = [get("#order"), find("#order .up")];
    const isUp = `${up?.id} ${order.childElementCount}`;
    if (up && isUp !== wasUp) order.scrollLeft = up.offsetLeft - order.clientWidth / 4;
    wasUp = isUp;
  }
  onMessage("", check);
  check();
}
