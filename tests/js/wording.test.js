// What a page reads out of a waiting tap: its label, its damage, its newcomers and its endings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { identify } from "../../static/js/board/newcomers.js";
import { stillToEnd } from "../../static/js/offline/endings.js";
import { woundsOf } from "../../static/js/taps/damage.js";
import { labelsOf } from "../../static/js/taps/labels.js";

const sent = (query) => new URLSearchParams(query);
const preset = (name, values) => `preset=${encodeURIComponent(`${name}\t${values}`)}`;
const named = (id) => id.replace(/^./, (first) => first.toUpperCase());
const NAMES = { ofTarget: named, ofSeat: named, ofTurn: named };

test("a dialog's tap is named by what was filled in", () => {
  const levels = { name: "levels", one: "level", many: "levels" };
  const heal = { label: "Heal", fields: [{ name: "source" }, levels], fromPreset: ["levels"] };
  const add = {
    label: "Add to the scene",
    fields: [{ name: "name" }, { name: "count", prefix: "×" }],
  };
  for (const [query, form, label] of [
    ["target=cleo&source=Bandage&levels=&levels=1", heal, "Heal (Bandage, 1 level): Cleo"],
    [`target=cleo&levels=3&${preset("Touch", "levels=1")}`, heal, "Heal (Touch): Cleo"],
    ["name=Guard&count=3", add, "Add to the scene (Guard, ×3)"],
  ]) {
    assert.equal(labelsOf(sent(query), {}, form, NAMES).label, label);
  }
});

test("a button that is a whole command is named by its own words", () => {
  const menu = { label: "", fields: [] };
  for (const [query, words, label] of [
    ["target=cleo&seat=finn", "Mother’s Touch", "Mother’s Touch (on Finn): Cleo"],
    ["target=finn&slot=cleo&after=dov", "Wait", "Wait (after Dov): Cleo"],
    ["target=a&target=b&target=c&target=d&target=e", "Gun", "Gun: 5 characters"],
  ]) {
    assert.equal(labelsOf(sent(query), { label: words }, menu, NAMES).label, label);
  }
  assert.deepEqual(
    labelsOf(
      sent("target=ruth&preset=Silver&amount=7"),
      { label: "Damage 7", brief: "7" },
      null,
      NAMES,
    ),
    {
      label: "Damage 7 (Silver): Ruth",
      brief: "Silver 7",
    },
  );
});

function marksOf(fields, hit) {
  fields.set("target", "Ash");
  return woundsOf(fields, hit)[0][1];
}

test("a hit's damage is its weapon's, or else what was typed, and nothing else has any", () => {
  const kinds = ["bashing", "lethal"];
  const levels = {
    action: "hit",
    damage: kinds.map((mark) => ({ mark, fields: [mark] })),
    fromPreset: kinds,
  };
  assert.deepEqual(marksOf(sent("action=hit&bashing=1&lethal=2"), levels), [
    "bashing",
    "lethal",
    "lethal",
  ]);
  assert.deepEqual(marksOf(sent(`action=hit&bashing=3&${preset("Knife", "lethal=1")}`), levels), [
    "lethal",
  ]);
  for (const query of ["action=heal&lethal=2", "action=hit&lethal=x", "action=hit&lethal=-1"]) {
    assert.deepEqual(marksOf(sent(query), levels), []);
  }
  const points = {
    action: "hit",
    damage: [{ mark: "", fields: ["amount", "least"] }],
    fromPreset: ["least"],
  };
  const rifle = `action=hit&${preset("Rifle", "least=3")}`;
  assert.deepEqual(
    [rifle, `${rifle}&amount=4`].map((query) => marksOf(sent(query), points).length),
    [3, 4],
  );
});

test("an encounter's copies get UUIDs and name their blocks, and its roster NPCs keep their own", () => {
  const guns = { name: "Gun", block: "b1", count: 2, minor: true };
  const adds = {
    encounter: { ambush: [guns, { name: "Vex", uuid: "vex", count: 1 }] },
    block: { b1: [guns] },
  };
  const fields = sent("encounter=ambush&block=b1&newcomer=kept");
  const newcomers = identify(fields, { adds, mostCopies: 50 });
  assert.deepEqual(
    newcomers.map(({ name }) => name),
    ["Gun (1 of 2)", "Gun (2 of 2)", "Vex"],
  );
  assert.deepEqual(
    [...fields.getAll("newcomer"), "vex"],
    newcomers.map(({ uuid }) => uuid),
  );
  assert.deepEqual([newcomers[0].uuid, fields.getAll("newcomer_block")], ["kept", ["b1", "b1"]]);
  assert.match(newcomers[1].uuid, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
});

test("what her taps started can be ended, until one of them ends it", () => {
  const endings = {
    sunlight: { action: "end", name: "in sunlight", field: "" },
    add_condition: { action: "end", name: "", field: "name" },
    "power:Armor": {
      action: "end_gift",
      name: "Armor",
      field: "",
      also: { action: "end", name: "numb", field: "" },
    },
  };
  const taps = [
    "action=sunlight&target=ash",
    "action=add_condition&name=blind&target=ash&target=dov",
    "action=power&power=Armor&target=dov&seat=ash-seat",
    "action=end&name=in+sunlight&target=ash",
  ].map(sent);
  const names = (uuid, count) =>
    stillToEnd(taps.slice(0, count), { uuid, seat: `${uuid}-seat` }, endings).map(
      ({ name }) => name,
    );
  assert.deepEqual(names("ash", 1), ["in sunlight"]);
  assert.deepEqual([names("ash", 4), names("dov", 4)], [["blind", "Armor", "numb"], ["blind"]]);
});
