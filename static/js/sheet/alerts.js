// A new question on a player's sheet, or her turn, buzzes the phone where it can, and marks the tab.

import { all, get } from "../dom.js";
import { onMessage } from "../live/stream.js";

export function alertPlayer() {
  const { title } = document;
  /** @type {string[] | null} */
  let known = null;

  function check() {
    const asked = all("#questions [id^=ask-][data-asks]").map(({ id }) => id);
    const turn = get("#turn-now").dataset.up;
    const calls = turn ? [...asked, turn] : asked;
    // Browsers allow it only once the page has been touched, and iPhones never do.
    if (known && calls.some((id) => !known?.includes(id))) {
      navigator.vibrate?.([200, 100, 200]);
      // Questions come before requests that wait, through which she may have scrolled.
      get("#questions").scrollTop = 0;
    }
    known = calls;
    document.title = [asked.length && `(${asked.length})`, turn && "Your turn ·", title]
      .filter(Boolean)
      .join(" ");
  }
  onMessage("", check);
  check();
}
