import assert from "node:assert/strict";
import { test } from "node:test";
import { afterWaiting } from "../../static/js/board/challenge.js";
import { tieOf } from "../../static/js/board/challenge-words.js";
import { woundsOf } from "../../static/js/taps/damage.js";
import { attack, between, fighter, HIT, SWORD, TERMS } from "./fighters.js";

const ash = (more) => fighter(15, { Brawl: 2, Melee: 1 }, more);
const bren = (more) => fighter(12, { Dodge: 1 }, more);
const told = (challenge) =>
  tieOf(challenge, { attacking: "Ash", defending: "Bren" }).replace(/\s/g, " ");
const offered = (challenge, role) => challenge.retests(role).map(({ name }) => name);

test("a tie goes to the higher total, and equal totals are a draw or the defender's", () => {
  assert.equal(told(between(ash(), bren())), "Ash, 15 to 12");
  assert.equal(told(between(bren(), ash())), "Bren, 15 to 12");
  assert.equal(told(between(bren(), bren())), "a draw, 12 to 12");
  assert.equal(told(between(bren(), bren(), { defenderWinsEquals: true })), "Bren, 12 to 12");
});

test("a wound loses a tie and a power wins it, and on one character they cancel", () => {
  const [wounded, sure] = [{ losesTies: true }, { standing: { winsTies: true } }];
  assert.equal(told(between(ash(wounded), bren())), "Bren, by wounds");
  assert.equal(told(between(ash(), bren(sure))), "Bren, by a power");
  assert.equal(told(between(ash({ ...wounded, ...sure }), bren())), "Ash, 15 to 12");
  assert.equal(told(between(ash(wounded), bren(wounded))), "Ash, 15 to 12");
});

test("with no total it asks who won, unless a wound decides", () => {
  assert.equal(between(ash(), bren(), {}, "social").tie(), null);
  assert.equal(between(ash({ losesTies: true }), bren(), {}, "social").tie().result, "lost");
});

test("her total counts the attack chosen, and a defender's what she holds or strikes with", () => {
  const challenge = between(ash({ heldTraits: 2 }), bren({ heldTraits: 3 }));
  assert.equal(told(challenge), "a draw, 15 to 15");
  challenge.use(SWORD);
  challenge.toggleStrikingBack();
  assert.equal(told(challenge), "Ash, 18 to 12");
});

test("by house rule the attack's Ability adds to it, and a defender's Dodge", () => {
  assert.equal(told(between(ash({ adds: true }), bren({ adds: true }))), "Ash, 17 to 13");
});

test("a power that helps only sometimes counts once it is ticked", () => {
  const bonuses = [
    { name: "Grasp", traits: 4, winsTies: false },
    { name: "Puissance", traits: 0, winsTies: true },
  ];
  const challenge = between(ash(), bren({ standing: { bonuses } }));
  const results = ["", "Grasp", "Puissance"].map((name) => {
    challenge.toggleBonus("defending", name);
    return told(challenge);
  });
  assert.deepEqual(results, ["Ash, 15 to 12", "Bren, 16 to 15", "Bren, by a power"]);
  const sent = ["lost", "relented"].map((it) => challenge.fields(it).getAll("defending_bonuses"));
  assert.deepEqual(sent, [["Grasp", "Puissance"], []]);
});

test("each side is offered what suits her and is left, and an overbid only with double", () => {
  const challenge = between(ash(), fighter(12, { Dodge: 1, Brawl: 0, Melee: 3 }));
  assert.deepEqual(offered(challenge, "attacking"), ["Brawl"]);
  assert.deepEqual(offered(challenge, "defending"), ["Dodge"]);
  assert.deepEqual(offered(between(ash(), fighter(8)), "attacking"), ["Brawl"]);
  assert.deepEqual(offered(between(ash(), fighter(7)), "attacking"), ["Brawl", "Overbid"]);
});

test("one Ability takes the place of another", () => {
  const challenge = between(ash(), fighter(5));
  for (const id of ["abilities:Brawl", "overbid:", "abilities:Melee"])
    challenge.toggleRetest("attacking", id);
  const sent = challenge.fields("won").getAll("attacking_retests");
  assert.deepEqual(sent, ["overbid:", "abilities:Melee"]);
  assert.deepEqual(
    ["won", "lost"].map((result) => challenge.loses("attacking", result)),
    [1, 2],
  );
});

test("one who is down is unopposed, and one with no trait left relents", () => {
  assert.equal(between(ash(), bren({ losesChallenges: true })).success, "unopposed");
  assert.equal(between(ash(), fighter(0)).success, "relented");
});

test("a human is not offered a Stamina trait against lethal or worse", () => {
  const challenge = between(ash(), bren({ barred: ["Robust"] }));
  assert.deepEqual(challenge.traits("defending"), ["Quick"]);
  challenge.use(attack("Fist", 0, "brawl", { bashing: 1 }));
  assert.deepEqual(challenge.traits("defending"), ["Quick", "Robust"]);
});

function tap(challenge, result) {
  return new URLSearchParams(`${challenge.fields(result)}&attacker=ash&target=bren`);
}

test("a waiting challenge takes its bids and retests, and leaves its weapon in her hand", () => {
  const first = between(ash(), bren());
  first.use(SWORD);
  first.toggleRetest("attacking", "abilities:Melee");
  const taps = [{ body: String(tap(first, "draw")) }];
  const next = between(
    afterWaiting(ash(), "ash", TERMS, taps),
    afterWaiting(bren(), "bren", TERMS, taps),
  );
  assert.deepEqual([told(next), offered(next, "attacking")], ["Ash, 17 to 11", []]);
});

test("its wound is pencilled in on whoever lost, as it was stepped", () => {
  const challenge = between(ash(), bren());
  challenge.step("attacking", 1);
  challenge.toggleStrikingBack();
  const counts = (result) => woundsOf(tap(challenge, result), HIT).map(([, each]) => each.length);
  assert.deepEqual(["won", "relented", "lost", "draw"].map(counts), [
    [3, 0],
    [3, 0],
    [0, 2],
    [0, 0],
  ]);
});
