// Turning a press into a tap for the queue, or into a request that needs its reply at once.

import { dialog, showDialog, showReply } from "../dialog.js";
import { dataOf, targetIn } from "../dom.js";
import { guardSpotOf, pressAnswered } from "../presses.js";
import { newKey } from "../random.js";
import { say } from "../toast.js";
import { fieldsToSend, firstGap } from "./fields.js";
import { labelsOf } from "./labels.js";
import { undoLast } from "./queue-line.js";
import { request } from "./request.js";

/** @import { Newcomer } from "../board/newcomers.js" */
/** @import { OfflineDialogs } from "../offline/dialogs.js" */
/** @import { Page } from "../pages/start.js" */
/** @import { Form, Names } from "./labels.js" */

/**
 * What a kind of page adds to sending.
 * @typedef {object} Screen
 * @property {Names} [names]
 * @property {OfflineDialogs} [offline]
 * @property {(fields: URLSearchParams, button: HTMLElement | null) => boolean} [opensItself] With no request.
 * @property {(fields: URLSearchParams) => boolean} [serverLags] It does not know the targets yet.
 * @property {(fields: URLSearchParams, form: Form | null) => Newcomer[]} [complete] It may add fields.
 * @property {(button: HTMLElement | null) => void} [afterSending]
 */

const SLOW_MS = 700;
// How long a dialog may take before its offline copy opens instead.
const DIALOG_PATIENCE_MS = 1500;
const PATIENCE_MS = 8000;
/** @type {Names} */
const NO_NAMES = { ofTarget: () => "", ofSeat: () => "", ofTurn: () => "" };

/**
 * @param {Page} page
 * @param {Screen} [screen]
 */
export function sendTaps({ queue, connection, isCutOff }, screen = {}) {
  /** Only the newest press may open a dialog. */
  let asking = new AbortController();

  /**
   * @param {string} url
   * @param {URLSearchParams | null} fields
   * @param {number} patience
   * @returns {Promise<boolean>} False if nothing has come of it, and nothing newer was pressed.
   */
  async function ask(url, fields, patience) {
    const [own, timeout] = [asking, new AbortController()];
    own.signal.addEventListener("abort", () => timeout.abort());
    /** @type {HTMLElement | undefined} */
    let notice;
    const timers = [
      setTimeout(() => timeout.abort(), patience),
      setTimeout(() => {
        if (!isCutOff()) notice = say("Waiting for the server…");
      }, SLOW_MS),
    ];
    const reply = await request(url, fields && String(fields), timeout.signal);
    timers.forEach(clearTimeout);
    notice?.remove();
    if (own.signal.aborted) return true;
    const answered = reply !== null && (reply.key !== null || reply.trouble !== null);
    connection.requestEnded(answered);
    if (!answered) return false;
    if (reply.key !== null) pressAnswered();
    if (reply.saved) dialog.close();
    showReply(reply);
    return true;
  }

  /**
   * @param {string} url
   * @param {URLSearchParams} fields
   * @param {HTMLElement | null} button
   */
  async function open(url, fields, button) {
    if (screen.opensItself?.(fields, button)) return;
    const isKept = screen.offline?.has(fields) ?? false;
    function openOffline() {
      const opened = screen.offline?.open(fields, button) ?? "That needs a connection.";
      if (typeof opened === "string") say(opened, "error");
      else showDialog(opened);
    }
    const atOnce = isCutOff() || screen.serverLags?.(fields);
    if (atOnce) openOffline();
    // One that is not kept is still asked for, since a proxy may be stopping only the stream.
    if (atOnce && isKept) return;
    const answered = await ask(url, fields, isKept ? DIALOG_PATIENCE_MS : PATIENCE_MS);
    if (!answered && !atOnce) openOffline();
  }

  /**
   * @param {HTMLFormElement} form
   * @param {URLSearchParams} fields
   * @param {HTMLElement | null} button
   */
  function enqueue(form, fields, button) {
    /** @type {Form | null} */
    const described = dataOf(form, "form");
    // With a signal the server would say so at once. Without, it would be heard of minutes later.
    const checks = described && form.classList.contains("cut-off") && !button?.dataset.label;
    const gap = checks && firstGap(form, described, fields);
    if (gap) {
      say(gap.message, "error");
      gap.input.focus();
      return;
    }
    const key = newKey();
    fields.set("key", key);
    const newcomers = screen.complete?.(fields, described);
    const added = queue.add({
      ...labelsOf(fields, button?.dataset ?? {}, described, screen.names ?? NO_NAMES),
      key,
      member: fields.get("member") ?? "",
      url: form.getAttribute("action") ?? "",
      body: String(fields),
      newcomers,
    });
    if (!added) {
      say("Too many taps are waiting already. This one was not kept.", "error");
      return;
    }
    // The queue answers for it now. A reply that needs the dialog brings it back, filled in.
    const within = form.closest("dialog");
    if (within && button) guardSpotOf(button);
    within?.close();
    screen.afterSending?.(button);
  }

  function supersede() {
    asking.abort();
    asking = new AbortController();
  }

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && form.dataset.sends)) return;
    event.preventDefault();
    supersede();
    const [url, fields] = [form.getAttribute("action") ?? "", fieldsToSend(form, button)];
    if (fields.has("open")) {
      // The dialog carries it on, and may be sent without the queue.
      fields.set("key", newKey());
      open(url, fields, button);
    } else if (form.dataset.sends === "now") {
      screen.afterSending?.(button);
      const answered = await ask(url, fields, PATIENCE_MS);
      if (!answered)
        say("Not confirmed: no connection. Press it again; it cannot apply twice.", "error");
    } else if (fields.get("action") === "undo" && queue.isStalled) {
      // The last tap is still here, so Undo means that, and not the last entry that was saved.
      undoLast(queue);
    } else {
      enqueue(form, fields, button);
    }
  });

  document.addEventListener("click", async (event) => {
    const link = targetIn(event, "a[data-opens-dialog]");
    if (!link) return;
    event.preventDefault();
    supersede();
    if (!(await ask(link.getAttribute("href") ?? "", null, PATIENCE_MS)))
      say("That needs a connection.", "error");
  });
}
