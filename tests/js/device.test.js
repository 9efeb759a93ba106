import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { REPORT_MS, Reporter } from "../../static/js/live/device.js";
import { useFakeTime } from "./browser.js";

beforeEach(() => {
  useFakeTime();
});

function device(page) {
  const state = { page, unsent: 0, arrives: true, sent: [] };
  const reporter = new Reporter(
    () => ({ page: state.page, unsent: state.unsent }),
    async (report, at) => {
      state.sent.push({ ...report, at });
      return state.arrives;
    },
  );
  state.after = async (ms) => {
    mock.timers.tick(ms);
    await reporter.check();
    return state.sent.length;
  };
  return state;
}

test("an open page keeps reporting, but no more often than it must", async () => {
  const { after } = device("open");
  assert.deepEqual([await after(5), await after(REPORT_MS - 1), await after(1)], [1, 1, 2]);
});

test("any other page reports once, and again when its taps have gone", async () => {
  const phone = device("closed");
  phone.unsent = 2;
  assert.deepEqual([await phone.after(5), await phone.after(10 * REPORT_MS)], [1, 1]);
  phone.unsent = 0;
  assert.equal(await phone.after(1), 2);
});

test("a report that was lost is sent again", async () => {
  const phone = device("closed");
  phone.arrives = false;
  await phone.after(5);
  phone.arrives = true;
  assert.deepEqual([await phone.after(1), await phone.after(1)], [2, 2]);
});

test("reports of one instant keep their order", async () => {
  const phone = device("hidden");
  await phone.after(5);
  phone.page = "closed";
  await phone.after(0);
  assert.ok(phone.sent[0].at < phone.sent[1].at);
});
