import assert from "node:assert/strict";
import { test } from "node:test";
import { lastDeclared } from "../../static/js/board/declarations.js";

const tap = (round, rest) => ({ body: `fight=1&round=${round}&${rest}` });
const saved = (uuid, last) => ({ uuid, last: { fight: 1, round: 1, holds: true, ...last } });
const brief = (all) => [...all].map(([uuid, { round, at }]) => `${uuid} ${round} ${at}`);

test("a waiting declaration stands for all whom it names, except its own target", () => {
  const taps = [tap(2, "action=declare&target=a&target=b&at=b&attack=Claws%09aggravated%3D2")];
  const last = lastDeclared([saved("a", { at: "c" })], taps);
  assert.deepEqual(brief(last), ["a 2 b"]);
  assert.equal(last.get("a").attack, "Claws");
});

test("Same again leaves one that has lapsed, and one that was made since", () => {
  const before = [saved("a", { at: "x" }), saved("b", { at: "y", holds: false }), saved("c", {})];
  const taps = [
    tap(2, "action=declare&target=c&at=z"),
    tap(2, "action=declare_again&target=a&target=b&target=c&target=d"),
  ];
  assert.deepEqual(brief(lastDeclared(before, taps)), ["a 2 x", "b 1 y", "c 2 z"]);
});
