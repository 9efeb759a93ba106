import assert from "node:assert/strict";
import { test } from "node:test";
import { afterWaiting } from "../../static/js/board/challenge.js";
import { Mob } from "../../static/js/board/mob.js";
import { buttonsFor, labelsFor } from "../../static/js/board/mob-words.js";
import { mobsIn, withMobs } from "../../static/js/board/mobs.js";
import { woundsOf } from "../../static/js/taps/damage.js";
import { between, fighter, HIT, TERMS } from "./fighters.js";

/** The attackers are a, b, c and so on. Each throw is a total and how it went. */
function mobOn(defender, ...throws) {
  const mob = new Mob();
  const uuids = throws.map((_, at) => "abcde"[at]);
  mob.seat(
    uuids.map((uuid, at) => ({ uuid, challenge: between(fighter(throws[at][0]), defender) })),
  );
  for (const [at, [, thrown]] of throws.entries()) if (thrown) mob.lines[at].thrown = thrown;
  return mob;
}
const results = (mob) => mob.lines.map((line) => mob.result(line));
const tapOf = (mob) => new URLSearchParams(`${mob.fields()}&target=foe`);

test("Cy, Dov and Eve win, tie and lose against a foe of 6", () => {
  const mob = mobOn(fighter(6), [13], [7, "tied"], [5, "lost"]);
  assert.deepEqual(results(mob), ["won", "won", "lost"]);
  assert.equal(labelsFor(mob).text, "Enter: 4 aggravated");
  const sent = tapOf(mob);
  assert.deepEqual(
    ["tied", "tied_2", "attacker_3"].map((n) => sent.get(n)),
    [null, "on", "c"],
  );
  const left = (total, uuid) =>
    afterWaiting(fighter(total), uuid, TERMS, [{ body: String(sent) }]).categories.physical.total;
  assert.deepEqual([left(6, "foe"), left(13, "a"), left(7, "b"), left(5, "c")], [4, 13, 7, 4]);
});

test("every tie goes by the totals from before the throw", () => {
  assert.deepEqual(results(mobOn(fighter(6), [9], [6, "tied"])), ["won", "draw"]);
});

test("with two traits she relents to the last of three, and down she throws with nobody", () => {
  const throws = [
    [9, "lost"],
    [9, "lost"],
    [9, "lost"],
  ];
  assert.deepEqual(results(mobOn(fighter(2), ...throws)), ["lost", "lost", "relented"]);
  const down = fighter(9, {}, { losesChallenges: true });
  assert.deepEqual([...new Set(results(mobOn(down, ...throws)))], ["unopposed"]);
});

test("with no totals a tie asks who took it, and nothing can be sent until then", () => {
  const mob = mobOn(fighter(null), [9], [9, "tied"]);
  const asked = buttonsFor(mob, mob.lines[1], "Dov", "Foe").map(({ label }) => label);
  assert.deepEqual([asked, mob.fields()], [["Dov", "Draw", "Foe"], null]);
  mob.lines[1].tieGoesTo = "lost";
  assert.equal(mob.fields().get("result_2"), "lost");
});

test("she strikes back only at one whom she beat, and its wound is pencilled on that one", () => {
  const mob = mobOn(fighter(6), [9], [9, "lost"], [9, "lost"]);
  mob.strikeNext();
  mob.strikeNext();
  const wounded = woundsOf(tapOf(mob), HIT).filter(([, marks]) => marks.length);
  assert.deepEqual(
    wounded.map(([uuid]) => uuid),
    ["foe", "c"],
  );
  for (const line of mob.lines) line.thrown = "won";
  assert.equal(mob.fields().has("defending_attack"), false);
});

test("her one retest is sent once, and her overbid must double every attacker", () => {
  const offered = (mob) => mob.defendersRetests.map(({ name }) => name);
  const foe = fighter(12, { Dodge: 1 });
  assert.deepEqual(offered(mobOn(foe, [6], [5])), ["Dodge", "Overbid"]);
  const mob = mobOn(foe, [6], [7]);
  assert.deepEqual(offered(mob), ["Dodge"]);
  mob.lines[1].challenge.toggleRetest("defending", "abilities:Dodge");
  assert.deepEqual(mob.fields().getAll("defending_retests"), ["abilities:Dodge"]);
});

/** Each turn is its rows' letters, and a plus for an extra action. */
function order(turns, targets, most = 5) {
  const made = turns.map((slot, at) => ({
    ...{ slot, name: slot, rows: [...slot.replace("+", "")], extra: Number(slot.includes("+")) },
    standing: at ? "due" : "up",
  }));
  const mobs = mobsIn({ order: made, due: turns }, (uuid) => targets[uuid], most);
  return withMobs(made, mobs, (uuid) => uuid).map(({ name, on }) =>
    on ? `${name} → ${on}` : name,
  );
}

test("a mob stands where the first of them would, and one too many keeps her own turn", () => {
  const targets = { b: "x", c: "y", d: "x", e: "x" };
  assert.deepEqual(order([..."abcde"], targets), ["a", "b, d, e → x", "c"]);
  assert.deepEqual(order([..."abcde"], targets, 2), ["a", "b, d → x", "c", "e"]);
});

test("copies are split by their targets", () => {
  const targets = { a: "x", b: "y", c: "x", e: "x" };
  assert.deepEqual(order(["abcd", "e"], targets), ["a, c, e → x", "b, d"]);
});

test("an extra action is not pulled forward into a mob of first actions", () => {
  const targets = { a: "x", b: "x", c: "x" };
  assert.deepEqual(order(["a", "a+", "b+", "c+"], targets), ["a", "a+", "b, c → x"]);
});
