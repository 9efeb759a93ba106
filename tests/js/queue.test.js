import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { migrate } from "../../static/js/taps/migration.js";
import { MOST_WAITING, PATIENCE_MS, QUIET_MS, RETRY_MS } from "../../static/js/taps/queue.js";
import { Browser, labels, URL_OF_COMMANDS } from "./browser.js";

const REFUSAL = { status: 422, text: '<p class="error">No Rage is left.</p>' };
let browser;
let server;

beforeEach(() => {
  browser = new Browser();
  ({ server } = browser);
});

async function restore(ms = 2 * RETRY_MS) {
  server.network = "up";
  await browser.wait(ms);
}

function liveTab() {
  const tab = browser.openTab({ hasStream: true });
  tab.connection.heard();
  return tab;
}

test("a tap leaves in the same task as its press, and is never listed if it is answered soon", async () => {
  const tab = browser.openTab();
  await browser.wait();
  tab.tap("gun");
  assert.deepEqual(server.applied, ["gun"]);
  assert.equal(tab.queue.isStalled, false);
  await browser.wait();
  assert.deepEqual([tab.list.all(), tab.shown], [[], ["Saved."]]);
});

for (const network of ["refusing", "silent", "losing replies", "portal"]) {
  test(`taps arrive in order and once after the network has been ${network}`, async () => {
    const tab = browser.openTab();
    server.network = network;
    for (const name of ["fist", "knife", "fire"]) tab.tap(name);
    await browser.wait(QUIET_MS);
    assert.equal(tab.queue.isStalled, true);
    await browser.wait(2 * PATIENCE_MS);
    assert.deepEqual(labels(tab.queue.waiting()), ["fist", "knife", "fire"]);
    await restore(PATIENCE_MS + RETRY_MS);
    assert.deepEqual(server.applied, ["fist", "knife", "fire"]);
    assert.deepEqual(tab.list.all(), []);
  });
}

test("an answer that does not name the key is not a receipt, and the queue says so", async () => {
  const tab = browser.openTab();
  server.network = "portal";
  tab.tap("gun");
  await browser.wait();
  assert.equal(tab.queue.trouble, "The answer (200) was not a receipt.");
  await restore();
  assert.equal(tab.queue.trouble, "");
});

test("a tap says how long ago it was made", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  tab.tap("gun");
  await browser.wait(4 * RETRY_MS - 1);
  await restore(1);
  assert.equal(server.requests.at(-1).age, String(4 * RETRY_MS));
});

test("a request that left with no signal is given up as soon as the stream is back", async () => {
  const tab = liveTab();
  tab.connection.streamFailed();
  server.network = "silent";
  tab.tap("gun");
  await browser.wait(100);
  server.network = "up";
  tab.connection.heard();
  await browser.wait(50);
  assert.deepEqual(server.applied, ["gun"]);
});

test("two tabs lose none of each other's taps, and send each once", async () => {
  const tabs = [browser.openTab(), browser.openTab()];
  server.network = "refusing";
  const names = Array.from({ length: 40 }, (_, n) => `tap${n}`);
  for (const [n, name] of names.entries()) {
    tabs[n % 2].tap(name);
    if (n % 2) await browser.wait(1);
  }
  for (const tab of tabs) assert.deepEqual(labels(tab.queue.waiting()).sort(), names.toSorted());
  const order = labels(tabs[0].queue.waiting());
  await restore();
  assert.deepEqual(server.applied, order);
  assert.deepEqual(
    tabs.map((tab) => tab.list.all()),
    [[], []],
  );
});

test("a tap cancelled in one tab is not brought back by another that is trying it", async () => {
  const [one, other] = [browser.openTab(), browser.openTab()];
  server.answers.gun = { status: 500, key: null };
  one.tap("gun");
  await browser.wait();
  const cancelling = other.queue.cancel(other.queue.waiting()[0]);
  one.queue.flush();
  assert.equal((await cancelling).mayHaveArrived, true);
  delete server.answers.gun;
  await browser.wait(3 * RETRY_MS);
  assert.deepEqual([server.applied, one.list.all(), other.list.all()], [[], [], []]);
});

test("cancelling a tap that was never tried says so, and takes the taps on its newcomers", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  tab.tap("first");
  tab.tap("add", "newcomer=guard");
  tab.tap("hit", "target=guard");
  tab.tap("last", "target=ash");
  await browser.wait(RETRY_MS);
  const { mayHaveArrived, dependents } = await tab.queue.cancel(tab.queue.waiting()[1]);
  assert.deepEqual([mayHaveArrived, labels(dependents)], [false, ["hit"]]);
  await restore();
  assert.deepEqual(server.applied, ["first", "last"]);
});

test("taps outlast their page, in order, even if the clock is put back", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  tab.tap("later");
  mock.timers.setTime(Date.now() - 3_600_000);
  tab.tap("earlier");
  await browser.wait();
  tab.close();
  browser.openTab();
  mock.timers.setTime(Date.now() + 3_600_000);
  await restore();
  assert.deepEqual(server.applied, ["later", "earlier"]);
});

test("taps go only from a page of whoever made them", async () => {
  const hers = browser.openTab();
  server.network = "refusing";
  hers.tap("gun");
  await browser.wait();
  hers.close();
  const his = browser.openTab({ member: "finn" });
  his.tap("pain");
  await restore();
  assert.deepEqual([server.applied, labels(his.queue.others())], [["pain"], ["gun"]]);
});

test("with storage full, taps stay in the page, which knows it, and are stored once there is room", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  browser.isFull = true;
  for (const name of ["fist", "knife", "fire"]) tab.tap(name);
  await browser.wait(RETRY_MS);
  assert.equal(tab.queue.unstored, 3);
  await tab.queue.cancel(tab.queue.waiting()[1]);
  browser.isFull = false;
  tab.tap("gun");
  await browser.wait(RETRY_MS);
  assert.equal(tab.queue.unstored, 0);
  tab.close();
  browser.openTab();
  await restore();
  assert.deepEqual(server.applied, ["fist", "fire", "gun"]);
});

test("with storage full, taps still go, whether they were stored or not", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  tab.tap("fist");
  await browser.wait();
  browser.isFull = true;
  tab.tap("knife");
  await restore();
  assert.deepEqual([server.applied, tab.list.all()], [["fist", "knife"], []]);
});

test("a tap past the limit is refused, and the rest are kept", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  for (let n = 0; n < MOST_WAITING; n++) assert.equal(tab.tap(`tap${n}`), true);
  assert.equal(tab.tap("one-more"), false);
  assert.equal(tab.queue.waiting().length, MOST_WAITING);
  await browser.wait();
});

test("a refusal is shown at once to whoever is still looking, and is otherwise kept", async () => {
  const tab = browser.openTab();
  server.answers = { now: REFUSAL, late: REFUSAL };
  tab.tap("now");
  await browser.wait();
  assert.deepEqual([tab.shown, tab.list.all()], [[REFUSAL.text], []]);

  server.network = "refusing";
  tab.tap("late");
  tab.tap("gun");
  await restore();
  assert.deepEqual(
    tab.queue.setAside().map(({ refused }) => refused),
    [REFUSAL.text],
  );
  assert.deepEqual([tab.shown, server.applied], [[REFUSAL.text, "Saved."], ["gun"]]);
});

test("a tap that play had gone past is listed, unless its maker was looking", async () => {
  const tab = browser.openTab();
  const passed = { saved: "unneeded", text: "Already passed on." };
  server.answers = { now: passed, late: passed };
  tab.tap("now");
  await browser.wait();
  server.network = "refusing";
  tab.tap("late");
  await restore();
  assert.deepEqual([labels(tab.queue.unneeded()), tab.queue.waiting()], [["late"], []]);
});

test("a tap that the server fails on three times is set aside, and the rest go", async () => {
  const tab = browser.openTab();
  server.answers.gun = { status: 500, key: null };
  tab.tap("gun");
  tab.tap("fist");
  await browser.wait(4 * RETRY_MS);
  assert.equal(server.requests.filter(({ name }) => name === "gun").length, 3);
  assert.deepEqual([server.applied, labels(tab.queue.setAside())], [["fist"], ["gun"]]);
  delete server.answers.gun;
  await tab.queue.retry();
  assert.deepEqual(server.applied, ["fist", "gun"]);
});

test("taps that were refused behind a refused add follow once it is made", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  server.answers = { add: REFUSAL, hit: REFUSAL };
  tab.tap("add", "newcomer=guard");
  tab.tap("hit", "target=guard");
  await browser.wait();
  await restore();
  server.answers = {};
  tab.queue.dismiss([tab.queue.setAside()[0]]);
  tab.tap("add-again", "newcomer=guard");
  await browser.wait();
  assert.deepEqual(server.applied, ["add-again", "hit"]);
});

test("a saved tap shows until the stream names it, and no other name or update clears it", async () => {
  const tab = liveTab();
  tab.tap("gun");
  tab.tap("fist");
  await browser.wait();
  tab.connection.heard();
  tab.queue.markDrawn(["fist", "from-another-device"]);
  assert.deepEqual(
    tab.queue.undrawn().map(({ key, saved }) => [key, saved]),
    [["gun", true]],
  );
  tab.queue.markDrawn(["gun"]);
  assert.deepEqual(tab.queue.undrawn(), []);
});

test("a result that overtakes its reply is not shown as waiting again", async () => {
  const tab = liveTab();
  server.network = "losing replies";
  tab.tap("gun");
  tab.queue.markDrawn(["gun"]);
  assert.deepEqual([tab.queue.undrawn(), labels(tab.queue.waiting())], [[], ["gun"]]);
  await restore(PATIENCE_MS + RETRY_MS);
  assert.deepEqual([tab.queue.undrawn(), tab.queue.waiting()], [[], []]);
});

test("taps saved while the stream is down show in every tab until it is back", async () => {
  const tabs = [liveTab(), liveTab()];
  for (const tab of tabs) tab.connection.streamFailed();
  tabs[0].tap("gun");
  await browser.wait(RETRY_MS);
  for (const tab of tabs) {
    assert.deepEqual(labels(tab.queue.undrawn()), ["gun"]);
    tab.connection.heard();
    assert.deepEqual(tab.queue.undrawn(), []);
  }
});

test("a name that was lost is made up for by the second heartbeat", async () => {
  const tab = liveTab();
  tab.tap("gun");
  await browser.wait();
  const left = [1, 2].map(() => {
    tab.connection.heard({ isBeat: true });
    return tab.queue.undrawn().length;
  });
  assert.deepEqual(left, [1, 0]);
});

test("a tap whose result has come is not stalled, so Undo means its entry", async () => {
  const tab = liveTab();
  server.network = "losing replies";
  tab.tap("round");
  await browser.wait(QUIET_MS);
  assert.equal(tab.queue.isStalled, true);
  tab.queue.markDrawn(["round"]);
  assert.equal(tab.queue.isStalled, false);
});

test("a store that hangs is reported, and does not stop the sending", async () => {
  browser.hang();
  const tab = browser.openTab();
  server.network = "refusing";
  for (const name of ["fist", "knife"]) tab.tap(name);
  await browser.wait(PATIENCE_MS);
  assert.equal(tab.queue.unstored, 2);
  await restore();
  assert.deepEqual(server.applied, ["fist", "knife"]);
});

test("a store that is slow, but keeps finishing, is waited for", async () => {
  const tab = browser.openTab();
  await browser.wait();
  const names = Array.from({ length: 30 }, (_, n) => `tap${n}`);
  const stored = names.map((key) =>
    tab.list.add({ key, member: "nobody" }).finally(() => mock.timers.tick(1000)),
  );
  assert.deepEqual(await Promise.all(stored), Array(names.length).fill(true));
});

test("a tab takes in a burst of another's writes with two readings", async () => {
  const [one, other] = [browser.openTab(), browser.openTab()];
  await browser.wait();
  browser.reads = 0;
  for (let n = 0; n < 30; n++) one.list.add({ key: `tap${n}`, member: "nobody" });
  await browser.wait();
  assert.equal(other.list.all().length, 30);
  assert.ok(browser.reads <= 2, `${browser.reads} readings`);
});

test("a cancel that the store fails on says so, and is finished when it works again", async () => {
  const tab = browser.openTab();
  server.network = "refusing";
  tab.tap("gun");
  await browser.wait();
  browser.isBroken = true;
  assert.equal((await tab.queue.cancel(tab.queue.waiting()[0])).isStillStored, true);
  browser.isBroken = false;
  await browser.wait(RETRY_MS);
  browser.openTab();
  await restore();
  assert.deepEqual(server.applied, []);
});

test("a tap made as the page loads does not overtake those on the disk", async () => {
  const before = browser.openTab();
  server.network = "refusing";
  before.tap("fist");
  await browser.wait(RETRY_MS / 2);
  before.close();
  server.network = "up";
  browser.openTab().tap("knife");
  await restore();
  assert.deepEqual(server.applied, ["fist", "knife"]);
});

test("another tab is told when a tap has become slow", async () => {
  const [one, other] = [browser.openTab(), browser.openTab()];
  const seen = [];
  other.queue.addEventListener("change", () => seen.push(other.queue.isStalled));
  server.network = "silent";
  one.tap("gun");
  await browser.wait(QUIET_MS);
  assert.equal(seen.at(-1), true);
});

function formatVersion2(...names) {
  const taps = names.map((key) => ({
    ...{ url: URL_OF_COMMANDS, key, member: "marta", body: `key=${key}&name=${key}` },
    ...{ held: true, label: key, brief: key, made: Date.now() },
  }));
  const items = new Map([["scarbook-outbox", JSON.stringify(taps)]]);
  const storage = {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => items.set(name, value),
    removeItem: (name) => items.delete(name),
  };
  return { items, storage: () => storage };
}

test("taps that format version 2 stored go in order and once, though two tabs find them", async () => {
  const { items, storage } = formatVersion2("knife", "fist", "gun");
  await Promise.all(
    [browser.openTab(), browser.openTab()].map((tab) => migrate(storage, tab.list)),
  );
  await restore();
  assert.deepEqual([server.applied, items.size], [["knife", "fist", "gun"], 0]);
});

test("they stay where they were while they cannot be stored, unless they are cancelled", async () => {
  const { items, storage } = formatVersion2("knife");
  browser.isFull = true;
  server.network = "refusing";
  const { list, queue } = browser.openTab();
  await migrate(storage, list);
  assert.match(items.get("scarbook-outbox"), /knife/);
  await queue.cancel(queue.waiting()[0]);
  assert.equal(items.size, 0);
});
