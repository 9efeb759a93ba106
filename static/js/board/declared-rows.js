// Declarations on the rows, and the strip's count of them.

import { element, find, get } from "../dom.js";
import { setText } from "./chips.js";
import { rowOf } from "./choice.js";
import { countOf, wordsOnRows } from "./declarations.js";

/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {boolean} isStalled A prompt answer is not shown as waiting.
 */
export function drawDeclared(scene, isStalled) {
  for (const [uuid, { own, attackers, tone }] of wordsOnRows(scene)) {
    const line = find(".state", rowOf(uuid) ?? element("li"));
    const waits = isStalled && scene.declared(uuid)?.waits;
    if (!line) continue;
    drawNote(line, "declared", own && waits ? `${own}, waiting` : own, waits ? "sore" : tone);
    drawNote(line, "attackers", attackers, "");
  }
  const { declared, asked } = countOf(scene);
  setText(get("#declared-count"), asked ? `${declared} of ${asked}` : "");
}

/**
 * @param {HTMLElement} line
 * @param {string} kind
 * @param {string} text
 * @param {string} tone
 */
function drawNote(line, kind, text, tone) {
  const drawn = find(`.${kind}`, line);
  if (!text) return drawn?.remove();
  const note = drawn ?? line.appendChild(element("span"));
  if (note.className !== `${kind} ${tone}`) note.className = `${kind} ${tone}`;
  setText(note, text);
}
