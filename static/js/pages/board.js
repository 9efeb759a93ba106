// The storyteller's board.

import { cards } from "../board/cards.js";
import { choose, drawChoice, rowOf } from "../board/choice.js";
import { drawDeclared } from "../board/declared-rows.js";
import { Declaring } from "../board/declaring.js";
import { listenToKeys } from "../board/keyboard.js";
import { Matchup } from "../board/matchup.js";
import { drawNewcomers, liftNewcomers } from "../board/newcomer-rows.js";
import { identify } from "../board/newcomers.js";
import { PhoneBoard, phone } from "../board/phone.js";
import { drawPrediction, removePrediction } from "../board/predicted.js";
import { Scene } from "../board/scene.js";
import { keepInSight } from "../board/scrolling.js";
import { drawSides, offerSides } from "../board/sides.js";
import { get } from "../dom.js";
import { beforeUpdate, onMessage } from "../live/stream.js";
import { stayAwake } from "../live/wake-lock.js";
import { OfflineDialogs } from "../offline/dialogs.js";
import { noteSignalInDialogs } from "../offline/notes.js";
import { guardSpotOf } from "../presses.js";
import { drawPencil } from "../taps/pencil.js";
import { sendTaps } from "../taps/submit.js";
import { drawTags } from "../taps/tags.js";
import { beforePaint, startLivePage } from "./start-live.js";

const page = startLivePage();
const { queue } = page;
const scene = new Scene(queue);
const matchup = new Matchup(scene, queue);
const drawCard = cards(matchup);
const declaring = new Declaring(scene);
const phoneBoard = new PhoneBoard(scene);
const scroll = keepInSight(scene);
const checkWakeLock = stayAwake(() => scene.isUnderWay);
let isUpdating = false;
let hasJustAdded = false;

const drawMeasured = beforePaint(() => {
  drawPencil(queue, rowOf, rowOf);
  drawTags(queue, { rowOf });
  phoneBoard.showForemost(queue.isStalled);
  scroll();
});

/** What the next press depends on is drawn at once. */
function draw() {
  drawMeasured();
  if (isUpdating) return;
  scene.takeTaps();
  drawPrediction(scene, matchup.mobs(scene.play));
  const added = drawNewcomers(scene.newcomers);
  if (added && hasJustAdded) added.scrollIntoView({ block: "nearest" });
  hasJustAdded &&= !added;
  drawSides(scene);
  drawChoice(scene);
  drawCard();
  declaring.draw();
  drawDeclared(scene, queue.isStalled);
  phoneBoard.followChoice();
  checkWakeLock();
}

const offline = new OfflineDialogs(
  page,
  {
    people: () => [...scene.cast.values()],
    nameOf: scene.nameOf,
    kindOf: scene.kindOf,
    typedPlace: (box) => scene.afterAllTaps().typed[box] ?? "",
    turn(slot) {
      const { due } = scene.play;
      const later = due.includes(slot) ? due.slice(due.indexOf(slot) + 1) : [];
      return {
        name: scene.nameOfTurn(slot),
        isUp: slot === due[0],
        later: later.map((each) => [each, scene.nameOfTurn(each)]),
      };
    },
  },
  { query: { scene: scene.uuid }, pause: 4000 },
);
noteSignalInDialogs(page, offline);

sendTaps(page, {
  offline,
  names: {
    ofTarget: scene.nameOf,
    ofTurn: scene.nameOfTurn,
    ofSeat: (seat) => [...scene.cast.values()].find((each) => each.seat === seat)?.name ?? "",
  },
  serverLags: (fields) =>
    scene.newcomers.some(({ uuid }) => fields.getAll("target").includes(uuid)),
  complete(fields, form) {
    scene.stamp(fields);
    const newcomers = identify(fields, form);
    hasJustAdded ||= newcomers.length > 0;
    return newcomers;
  },
  afterSending(button) {
    if (!button?.closest("#dialog, #pools, .controls")) return;
    // Pools now closes, and on a phone the weapons fall away and uncover the questions.
    if (phone.matches || button.closest("#pools")) guardSpotOf(button);
    // So that the next command cannot land on the last target.
    matchup.startAfresh();
    choose([]);
  },
});

beforeUpdate(() => {
  isUpdating = true;
  removePrediction();
  liftNewcomers();
});
onMessage("", () => {
  isUpdating = false;
  scene.takeUpdate();
  offline.outdate();
  draw();
});
onMessage("taps", (keys) => queue.markDrawn(keys.split(" ")));
queue.addEventListener("change", draw);
document.addEventListener("change", draw);
get("#let-go").addEventListener("click", () => choose([]));
listenToKeys();
offerSides(scene);
draw();
