// One character's sheet, for her player or for staff.

import { all, find, get } from "../dom.js";
import { onMessage } from "../live/stream.js";
import { stayAwake } from "../live/wake-lock.js";
import { OfflineDialogs } from "../offline/dialogs.js";
import { noteSignalInDialogs } from "../offline/notes.js";
import { alertPlayer } from "../sheet/alerts.js";
import { runDock } from "../sheet/dock.js";
import { keepOneOfEach } from "../sheet/duel.js";
import { hitPanel } from "../sheet/hit-panel.js";
import { drawPencil } from "../taps/pencil.js";
import { sendTaps } from "../taps/submit.js";
import { drawTags } from "../taps/tags.js";
import { beforePaint, startLivePage } from "./start-live.js";

/** @import { Person } from "../offline/slots.js" */

const OWN_PARTS = "#sheet, #controls, #questions";

const page = startLivePage();
const { queue } = page;
const tapForm = /** @type {HTMLFormElement} */ (get("#tap"));
const shown = () =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(tapForm)));
const { target: own, member } = shown();
const isPlayers = Boolean(find("#hit"));

/** @returns {Person[]} */
function people() {
  if (!isPlayers) return offline.people;
  const { seat } = get("#name").dataset;
  const seen = all("#others > [data-seat]").map(({ dataset }) => ({
    seat: dataset.seat,
    name: dataset.name ?? "",
  }));
  return [...seen.filter((each) => each.seat !== seat), { uuid: own, seat, name: "Myself" }];
}

const offline = new OfflineDialogs(
  page,
  { people, nameOf: () => get("#name").dataset.name ?? "" },
  // Sheets are many, and a round changes them all at once.
  { query: { target: own, member }, pause: 3000 + Math.random() * 12_000 },
);
noteSignalInDialogs(page, offline);

sendTaps(page, {
  offline,
  names: {
    ofTarget: () => "",
    ofTurn: () => "",
    ofSeat: (seat) => people().find((each) => each.seat === seat && each.uuid !== own)?.name ?? "",
  },
  opensItself: isPlayers ? hitPanel(page, own, people) : undefined,
  complete(fields) {
    // A dialog that was drawn earlier does not know the round that the page shows now.
    const now = shown();
    const isBare = !fields.has("target");
    for (const name of isBare
      ? ["target", "member", "scene", "fight", "round"]
      : ["fight", "round"]) {
      if (now[name] && (isBare || fields.get("scene") === now.scene)) fields.set(name, now[name]);
    }
    return [];
  },
});

/** @type {(selector: string) => (uuid: string) => HTMLElement | null} */
const ifOwn = (selector) => (uuid) => (uuid === own ? find(selector) : null);

/**
 * Where in the dock a waiting tap shows: on the turn that it uses, or as her declaration.
 * @param {URLSearchParams} fields
 */
function placeInDock(fields) {
  if (fields.get("target") !== own || fields.get("round") !== shown().round) return null;
  const [turn, action] = [get("#turn-now"), fields.get("action") ?? ""];
  const { up } = turn.dataset;
  if (up && (fields.get("slot") === up || action === "own_challenge")) return turn;
  return action.startsWith("declare") ? find("#declared-what") : null;
}

const draw = beforePaint(() => {
  drawPencil(queue, ifOwn("#standing"), ifOwn("#levels"));
  drawTags(queue, { rowOf: ifOwn("#standing"), alsoAnswers: placeInDock });
  drawDock();
});
const drawDock = runDock(() => shown().round, draw);
const checkWakeLock = stayAwake(() => get("#place").dataset.phase === "fight");
if (isPlayers) alertPlayer();
keepOneOfEach();

let isMemorial = Boolean(find("#memorial"));

queue.addEventListener("change", draw);
onMessage("taps", (keys) => queue.markDrawn(keys.split(" ")));
onMessage("", (html) => {
  const targets = [...html.matchAll(/hx-target="#([^"]+)"/g)].map(([, id]) =>
    document.getElementById(id),
  );
  if (!isPlayers || targets.some((each) => each?.closest(OWN_PARTS))) offline.outdate();
  // It is another page now, and is read from its top.
  if (isMemorial !== Boolean(find("#memorial"))) {
    isMemorial = !isMemorial;
    get(".sheet-top").scrollIntoView({ block: "end" });
  }
  checkWakeLock();
  draw();
});
checkWakeLock();
draw();
