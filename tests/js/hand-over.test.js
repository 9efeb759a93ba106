import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentFor, offers, pageAt, receive } from "../../static/js/taps/hand-over.js";
import { RETRY_MS } from "../../static/js/taps/queue.js";
import { Browser, labels, URL_OF_COMMANDS } from "./browser.js";

const HERE = new URL("http://192.168.1.5:8000/c/1/scenes/quarry/?x#y");
const MARTA = { member: "marta", proof: "hers" };
const tap = (key, more) => ({
  ...{ key, member: "marta", url: URL_OF_COMMANDS, label: key, brief: key, made: 1 },
  ...{ body: `key=${key}&name=${key}`, ...more },
});

test("an address is read however it is typed, and the old one is no new one", () => {
  for (const typed of ["10.0.0.2", " 10.0.0.2:8000 ", "HTTP://10.0.0.2:8000/check-in/"]) {
    assert.equal(String(pageAt(typed, HERE)), "http://10.0.0.2:8000/c/1/scenes/quarry/");
  }
  assert.equal(pageAt("10.0.0.2:9000", HERE).port, "9000");
  for (const typed of ["", "not an address", "192.168.1.5", "javascript:alert(1)"]) {
    assert.equal(pageAt(typed, HERE), null);
  }
});

test("taps from a link are listed once, and go only when they are agreed to", async () => {
  const browser = new Browser();
  const { list } = browser.openTab();
  const link = fragmentFor([tap("gun"), tap("fist")], "hers");
  for (const _ of [1, 2]) assert.equal(await receive(link, list), "stored");
  await browser.wait(2 * RETRY_MS);
  assert.deepEqual(
    [browser.server.requests, labels(offers(list, MARTA).own)],
    [[], ["gun", "fist"]],
  );
  for (const { key } of offers(list, MARTA).own) list.update(key, { offered: "" });
  await browser.wait(RETRY_MS);
  assert.deepEqual(browser.server.applied, ["gun", "fist"]);
});

test("taps of another member, or without her page's proof, cannot be agreed to", async () => {
  const { list } = new Browser().openTab();
  await receive(fragmentFor([tap("crafted")], "a guess"), list);
  await receive(fragmentFor([tap("his", { member: "finn" })], "hers"), list);
  const { own, foreign } = offers(list, MARTA);
  assert.deepEqual([own, labels(foreign)], [[], ["crafted", "his"]]);
});

test("a link can neither skip the agreement, nor aim elsewhere, nor replace a tap", async () => {
  const browser = new Browser();
  const { list, tap: press } = browser.openTab();
  const link = (proof, ...taps) => `#taps=${encodeURIComponent(JSON.stringify({ proof, taps }))}`;
  const unreadable = [
    link("", tap("gun")),
    link(undefined, tap("gun", { offered: "" })),
    link("x", tap("gun", { url: "//elsewhere.test/commands/" })),
    link("x", tap("gun", { label: {} })),
    link("x", ...Array.from({ length: 201 }, (_, n) => tap(`tap${n}`))),
    link("x", tap("gun")).slice(0, -9),
  ];
  for (const each of unreadable) assert.equal(await receive(each, list), "unreadable");

  browser.server.network = "refusing";
  press("fist");
  await receive(
    link("x", tap("fist", { body: "key=fist&name=deathblow" }), tap("gun", { offered: "" })),
    list,
  );
  browser.server.network = "up";
  await browser.wait(2 * RETRY_MS);
  assert.deepEqual(browser.server.applied, ["fist"]);
});
