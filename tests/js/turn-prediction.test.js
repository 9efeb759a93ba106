import assert from "node:assert/strict";
import { test } from "node:test";
import { predict, standings } from "../../static/js/board/turn-prediction.js";

/** Such as "Ash:acted Brenna:up Cinder". The first has place 30, the next 20 and so on. */
function order(written) {
  return written.split(" ").map((each, at) => {
    const [name, standing = "due"] = each.split(":");
    const rank = [0, 1, at * 10 - 30, 0, at];
    return {
      slot: `${name}.0`,
      name,
      rows: [name],
      standing,
      rank,
      typed: null,
      copyOf: "",
      hidden: false,
    };
  });
}

const FIGHT = {
  ...{ scene: "quarry", fight: 1, round: 3, fighting: true, keepsTurns: true },
  order: order("Ash:acted Brenna:up Cinder Dov:passed"),
  next: order("Ash:up Brenna Cinder"),
};
const CALM = { ...FIGHT, fighting: false, order: [] };

/** Each is stamped with the round that the board showed when it was pressed. */
function play(saved, ...presses) {
  const taps = [];
  for (const press of presses) {
    const { fight, round } = predict(saved, taps);
    const { action = press, newcomers } = press;
    taps.push({ body: `scene=quarry&fight=${fight}&round=${round}&action=${action}`, newcomers });
  }
  return predict(saved, taps);
}

const done = (name) => `end_turn&slot=${name}.0`;
const strip = (at) =>
  standings(at)
    .map(({ name, standing }) => `${name}:${standing}`)
    .join(" ");

function adding(name, place, count = 1) {
  const newcomers = Array.from({ length: count }, (_, n) => ({
    ...{ uuid: `${name}${n || ""}`, name, copyOf: count > 1 ? name : "", hidden: false },
    rank: place === null ? null : [0, 1, -place, 1, 999],
  }));
  return { action: "prepared", newcomers };
}

test("with no tap that moves play, it is as the server sent it", () => {
  const at = play(FIGHT, "hit");
  assert.deepEqual(
    [at.isPredicted, strip(at)],
    [false, "Ash:acted Brenna:up Cinder:due Dov:passed"],
  );
});

test("Done passes the turn, and skips whoever is passed over", () => {
  assert.equal(strip(play(FIGHT, done("Brenna"))), "Ash:acted Brenna:acted Cinder:up Dov:passed");
  assert.deepEqual(play(FIGHT, done("Brenna"), done("Cinder")).due, []);
});

test("a Done for a turn that has passed moves nobody else's", () => {
  assert.deepEqual(play(FIGHT, done("Brenna"), done("Brenna"), done("Ash")).due, ["Cinder.0"]);
});

test("each new round starts from the order that the server sent for the next", () => {
  const at = play(FIGHT, "next_round", done("Ash"), "next_round", "next_round", done("Ash"));
  assert.deepEqual([at.round, strip(at)], [6, "Ash:acted Brenna:up Cinder:due"]);
});

test("a tap for another round or scene moves nothing", () => {
  const stamps = [
    "scene=quarry&fight=1&round=2",
    "scene=bawn&fight=1&round=3",
    "scene=quarry&fight=2&round=3",
  ];
  const at = predict(
    FIGHT,
    stamps.map((stamp) => ({ body: `${stamp}&action=next_round` })),
  );
  assert.deepEqual([at.round, at.isPredicted], [3, false]);
});

test("Back takes back the last waiting pass, and then the saved ones", () => {
  const moved = ["move_turn&slot=Brenna.0&after=Cinder.0", "turn_back&slot=Cinder.0"];
  assert.deepEqual(play(FIGHT, ...moved).due, ["Brenna.0", "Cinder.0"]);
  assert.deepEqual(play(FIGHT, ...moved, "turn_back&slot=Brenna.0").due, [
    "Ash.0",
    "Brenna.0",
    "Cinder.0",
  ]);
  assert.equal(play(FIGHT, "turn_back&slot=Cinder.0").isPredicted, false);
});

test("someone waits until after another, or is given the turn even if she has acted", () => {
  const waited = play(FIGHT, "move_turn&slot=Brenna.0&after=Cinder.0");
  assert.equal(strip(waited), "Ash:acted Cinder:up Brenna:due Dov:passed");
  assert.deepEqual(play(FIGHT, "move_turn&slot=Ash.0&after=").due, [
    "Ash.0",
    "Brenna.0",
    "Cinder.0",
  ]);
});

test("a fight that starts has its order, and one that follows another has none yet", () => {
  const started = play(CALM, "start_fight", done("Ash"));
  assert.deepEqual([started.fight, started.round, started.due[0]], [2, 1, "Brenna.0"]);
  const second = play(FIGHT, "end_fight", "start_fight", "next_round");
  assert.deepEqual([second.fight, second.round, second.order], [2, 2, null]);
});

test("an order that dice, typed places or a switch will decide is not predicted", () => {
  assert.equal(play({ ...FIGHT, next: null }, "next_round").order, null);
  assert.equal(play({ ...FIGHT, keepsTurns: false }, "turns_on", "next_round").order, null);
  const typed = play(
    FIGHT,
    "places&place_Ash=40&initial-place_Ash=&place_Dov=7&initial-place_Dov=7",
  );
  assert.deepEqual([typed.order, typed.typed.place_Ash, typed.typed.place_Dov], [null, "40", ""]);
});

test("a newcomer takes her place in this round and in the next", () => {
  const at = play(FIGHT, adding("Dancer", 15), done("Brenna"));
  assert.equal(strip(at), "Ash:acted Brenna:acted Dancer:up Cinder:due Dov:passed");
  assert.equal(
    strip(play(FIGHT, adding("Dancer", 15), "next_round")),
    "Ash:up Brenna:due Dancer:due Cinder:due",
  );
});

test("one whose place has passed waits for the next round, unless nobody has acted", () => {
  assert.equal(
    strip(play(FIGHT, adding("Dancer", 25))),
    "Ash:acted Dancer:passed Brenna:up Cinder:due Dov:passed",
  );
  assert.equal(play(FIGHT, "next_round", adding("Dancer", 35)).due[0], "Dancer.0");
  assert.equal(play(FIGHT, adding("Dancer", 35), "next_round").due[0], "Dancer.0");
});

test("copies take one turn, with any of their kind who are there already", () => {
  const at = play(FIGHT, adding("Guard", 5, 3));
  assert.deepEqual(at.due, ["Brenna.0", "Cinder.0", "Guard.0"]);
  const more = adding("Guard", 5, 2);
  for (const each of more.newcomers) each.uuid += "-more";
  assert.match(strip(play(FIGHT, adding("Guard", 5, 3), more)), /Cinder:due Guard ×5:due Dov/);
});

test("one whom dice will place comes last, and one whom the server has seated is not added again", () => {
  const rolled = play(FIGHT, adding("Dancer", null));
  assert.deepEqual([rolled.due.at(-1), rolled.next], ["Dancer.0", null]);
  assert.equal(play(FIGHT, adding("Cinder", 10)).isPredicted, false);
});

test("a challenge uses the actions that it names, and copies keep their turn until the last", () => {
  const uses = (...names) => `challenge${names.map((each) => `&uses=${each}`).join("")}`;
  const [ash, brenna, cinder, dov] = FIGHT.order;
  const copies = { ...FIGHT, order: [ash, { ...brenna, rows: ["one", "two"] }, cinder, dov] };
  const [first, second] = [uses("two Brenna.0"), uses("one Brenna.0", "Cinder Cinder.0")];
  const at = play(copies, first, first);
  assert.deepEqual([at.due, at.order[1].rows], [["Brenna.0", "Cinder.0"], ["one"]]);
  assert.deepEqual(play(copies, first, second).due, []);
});
