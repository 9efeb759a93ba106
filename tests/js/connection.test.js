import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { Connection } from "../../static/js/connection.js";
import { useFakeTime } from "./browser.js";

beforeEach(useFakeTime);

function after(ms, connection) {
  mock.timers.tick(ms);
  connection.check();
  return connection.state;
}

function live() {
  const connection = new Connection();
  connection.streamOpened();
  connection.heard();
  return connection;
}

test("a page is live only once it has heard, and offline if it never does", () => {
  const connection = new Connection();
  connection.streamOpened();
  assert.deepEqual([after(7000, connection), after(1000, connection)], ["connecting", "offline"]);
  connection.heard();
  assert.equal(connection.state, "live");
});

test("one missed heartbeat is forgiven, and two are not", () => {
  const connection = live();
  assert.deepEqual([after(6500, connection), connection.isSilent], ["live", false]);
  assert.deepEqual([after(2500, connection), connection.isSilent], ["offline", true]);
  assert.equal(connection.age, 9000);
});

test("a new stream has its own time to speak, though the page stays offline until it does", () => {
  const connection = live();
  after(60_000, connection);
  connection.streamOpened();
  assert.deepEqual([after(5000, connection), connection.isSilent], ["offline", false]);
  assert.equal(connection.isStreaming, false);
});

test("silence is noticed even after the clock has been put back", () => {
  const connection = live();
  mock.timers.setTime(Date.now() - 3_600_000);
  connection.heard();
  assert.deepEqual([after(8000, connection), connection.isSilent], ["offline", true]);
});

test("a failed stream is offline at once, and one that is turned away says why", () => {
  const connection = live();
  connection.streamFailed(502);
  assert.deepEqual([connection.state, connection.isCutOff], ["offline", true]);
  connection.streamFailed(429);
  assert.deepEqual([connection.state, connection.isCutOff], ["barred", false]);
});

test("a page from the cache starts offline, and as old as it is", () => {
  const connection = new Connection({ keptAt: Date.now() - 3000 });
  assert.deepEqual([connection.state, connection.age], ["offline", 3000]);
});

test("an unanswered request cuts the page off until anything is heard", () => {
  const connection = live();
  for (const hear of [() => connection.heard(), () => connection.requestEnded(true)]) {
    connection.requestEnded(false);
    assert.deepEqual([connection.state, connection.isCutOff], ["doubtful", true]);
    hear();
    assert.equal(connection.state, "live");
  }
});

test("a list that cannot be fetched grows old, whatever the stream says", () => {
  const connection = live();
  for (let beat = 0; beat < 3; beat++) {
    connection.listFetched(false);
    mock.timers.tick(3000);
    connection.heard({ isBeat: true });
  }
  assert.deepEqual([connection.state, connection.age], ["stale", 9000]);
  connection.listFetched(true);
  assert.deepEqual([connection.state, connection.age], ["live", 0]);
});

test("a page with no stream is not offline for its silence", () => {
  assert.equal(after(60_000, new Connection({ hasStream: false })), "live");
});

test("it tells of each change of state, and of each new stream, once", () => {
  const [connection, told] = [new Connection(), []];
  for (const name of ["change", "restored"]) {
    connection.addEventListener(name, () => told.push(`${name} ${connection.state}`));
  }
  connection.heard();
  connection.heard();
  connection.streamOpened();
  connection.heard();
  connection.streamFailed();
  connection.streamFailed();
  assert.deepEqual(told, ["change live", "restored live", "restored live", "change offline"]);
});
