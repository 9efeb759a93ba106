// On her card, or in her answer to a challenge, one Ability or weapon takes the place of another.

import { all, targetIn } from "../dom.js";

export function keepOneOfEach() {
  document.addEventListener("change", (event) => {
    const changed = targetIn(event, "[data-one-of]");
    const question = changed?.closest(".duel, #act");
    if (!(changed && question)) return;
    for (const each of all(`[data-one-of=${changed.dataset.oneOf}]`, question)) {
      if (each === changed) continue;
      if (each instanceof HTMLSelectElement) each.value = "";
      if (each instanceof HTMLInputElement) each.checked = false;
    }
  });
}
