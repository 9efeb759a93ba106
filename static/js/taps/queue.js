// Taps wait here, and go in order, until a reply names their key. The server applies a key once,
// so any tab may send any tap again.

import { newKey } from "../random.js";

/** @import { Newcomer } from "../board/newcomers.js" */
/** @import { Connection } from "../connection.js" */
/** @import { TapList } from "./list.js" */
/** @import { Reply } from "./request.js" */

/**
 * @typedef {object} Tap
 * @property {string} key
 * @property {string} member
 * @property {string} url
 * @property {string} body Its fields, as a query string.
 * @property {string} label
 * @property {string} brief Its label on a row, which names the target already.
 * @property {number} made
 * @property {number} order
 * @property {Newcomer[]} [newcomers]
 * @property {boolean} [held] It was made with no signal.
 * @property {{by: string, at: number}} [tried] The last tab to send it.
 * @property {number} [faults] How often the server has failed on it.
 * @property {string} [refused] The reply, as HTML.
 * @property {string} [unneeded] Why, if play had gone past it.
 * @property {string} [offered] It went or came in a link with this proof, and waits to be agreed to.
 * @property {string} [handedTo] The address that was given a copy.
 * @property {boolean} [saved] Only its result has yet to be drawn.
 */

export const MOST_WAITING = 200;
export const RETRY_MS = 1500;
// Longer than the server waits for a locked database.
export const PATIENCE_MS = 7000;
// A tap that is answered this soon is never listed as waiting.
export const QUIET_MS = 400;
// After this many it is set aside, so that those behind it can go.
const MOST_FAULTS = 3;
const SERVER_FAULTS = [413, 500];
// For a tap that another address, or an earlier release, may have sent.
export const TRIED_ELSEWHERE = { by: "", at: 0 };

/** @type {Map<string, URLSearchParams>} */
const parsed = new Map();

/**
 * Not to be changed. They are remembered, since every redrawing reads those of all the taps.
 * @param {{body: string}} tap
 */
export function fieldsOf({ body }) {
  if (parsed.size > 2 * MOST_WAITING) parsed.clear();
  const fields = parsed.get(body) ?? new URLSearchParams(body);
  parsed.set(body, fields);
  return fields;
}

/**
 * If the clock has been put back past it, it is at least not new.
 * @param {Tap} tap
 */
const ageOf = (tap) => Math.abs(Date.now() - tap.made);

/** @param {Tap} tap */
export const isSetAside = (tap) => Boolean(tap.refused) || (tap.faults ?? 0) >= MOST_FAULTS;

/**
 * It changes no state, and pages show it in a way of its own while it waits.
 * @param {{body: string}} tap
 */
export const isDeclaration = (tap) =>
  ["declare", "declare_again"].includes(fieldsOf(tap).get("action") ?? "");

/**
 * The taps on those whom a tap adds to the scene.
 * @param {Tap} adding
 * @param {Tap[]} taps
 */
export function dependentsOf(adding, taps) {
  const added = fieldsOf(adding).getAll("newcomer");
  if (!added.length) return [];
  return taps.filter((tap) =>
    fieldsOf(tap)
      .getAll("target")
      .some((uuid) => added.includes(uuid)),
  );
}

/** It fires "change", and "saved" with the tap as its detail. */
export class Queue extends EventTarget {
  /** Why taps are not going, if the server was reached. */
  trouble = "";
  #tab = newKey();
  #parts;
  /** Made in this tab, and never yet held up, so whoever made them is still looking. */
  #fresh = new Set();
  /** @type {Map<string, Tap & {beats: number}>} */
  #saved = new Map();
  /** The latest that the stream has named. It can overtake a reply. */
  #drawn = new Set();
  /** @type {AbortController | null} */
  #sending = null;
  #isFlushing = false;
  #flushAgain = false;
  #isFailing = false;
  /** @type {number | undefined} */
  #quietTimer;

  /**
   * @param {object} parts
   * @param {TapList} parts.list
   * @param {Connection} parts.connection
   * @param {Pick<BroadcastChannel, "postMessage" | "addEventListener">} parts.replies To other tabs.
   * @param {() => string} parts.member Whose taps this page may send.
   * @param {(url: string, body: string, signal: AbortSignal) => Promise<Reply | null>} parts.post
   * @param {(reply: Reply) => void} parts.showReply
   */
  constructor(parts) {
    super();
    this.#parts = parts;
    const { list, connection, replies } = parts;
    list.addEventListener("change", () => this.#changed());
    replies.addEventListener("message", ({ data }) => this.#awaitResult(data.tap, data.streamed));
    connection.addEventListener("restored", () => this.#restored());
    connection.addEventListener("beat", () => this.#beat());
    setInterval(() => this.flush(), RETRY_MS);
  }

  /** The next to go is first. */
  waiting() {
    return this.#mine().filter((tap) => !isSetAside(tap) && !tap.unneeded);
  }

  /** Those whose result is not on the page yet, oldest first. */
  undrawn() {
    const unanswered = this.waiting().filter(({ key }) => !this.#saved.has(key));
    return [...this.#saved.values(), ...unanswered].filter(({ key }) => !this.#drawn.has(key));
  }

  setAside() {
    return this.#mine().filter(isSetAside);
  }

  /** They left nothing in the journal, so the queue lists them. */
  unneeded() {
    return this.#mine().filter((tap) => tap.unneeded);
  }

  /** Those of another sheet or sign-in. */
  others() {
    const member = this.#parts.member();
    return this.#parts.list.all().filter((tap) => !tap.offered && tap.member !== member);
  }

  get unstored() {
    return this.#parts.list.unstored;
  }

  /** Not by one whose result is on the page, however late its reply is. */
  get isStalled() {
    return this.waiting().some((tap) => this.isSlow(tap) && !this.#drawn.has(tap.key));
  }

  /** @param {Tap} tap */
  isSlow(tap) {
    return Boolean(tap.held) || this.#isFailing || ageOf(tap) >= QUIET_MS;
  }

  /**
   * @param {Omit<Tap, "made" | "order">} given
   * @returns {boolean} False if there is no room for it.
   */
  add(given) {
    const ahead = this.waiting().length;
    if (ahead >= MOST_WAITING) return false;
    const held = this.#parts.connection.isCutOff || (this.#isFailing && ahead > 0);
    // With nothing ahead of it, it need not wait for the disk.
    const atOnce = !ahead && !this.#sending && this.#parts.list.hasBeenRead;
    const tap = { ...given, held, made: Date.now(), tried: atOnce ? this.#claim() : undefined };
    if (!ahead) this.#isFailing = false;
    if (!held) this.#fresh.add(tap.key);
    if (atOnce) this.#send({ ...tap, order: 0 }).then((went) => (went ? this.flush() : undefined));
    this.#parts.list.add(tap);
    if (!atOnce && !this.#isFailing) this.flush();
    return true;
  }

  /**
   * @param {Tap} tap
   * @returns {Promise<{isStillStored: boolean, mayHaveArrived: boolean, dependents: Tap[]}>}
   */
  async cancel(tap) {
    const dependents = dependentsOf(tap, this.waiting());
    const removed = [...dependents, tap].map(({ key }) => this.#parts.list.remove(key));
    const last = (await Promise.all(removed)).at(-1);
    const isStillStored = this.#parts.list.isUnsaved(tap.key);
    return { isStillStored, mayHaveArrived: !last || Boolean(last.tried), dependents };
  }

  /** @param {Tap[]} taps */
  dismiss(taps) {
    for (const { key } of taps) this.#parts.list.remove(key);
  }

  /** Those that the server failed on. */
  async retry() {
    const failed = this.#mine().filter((tap) => tap.faults);
    await Promise.all(failed.map(({ key }) => this.#parts.list.update(key, { faults: 0 })));
    await this.flush();
  }

  /**
   * The stream has brought the results of these.
   * @param {string[]} keys
   */
  markDrawn(keys) {
    this.#drawn = new Set([...this.#drawn, ...keys].slice(-MOST_WAITING));
    for (const key of keys) this.#saved.delete(key);
    this.#changed();
  }

  async flush() {
    this.#flushAgain = this.#isFlushing;
    if (this.#isFlushing) return;
    this.#isFlushing = true;
    try {
      while (await this.#sendNext());
    } finally {
      this.#isFlushing = false;
    }
    if (this.#flushAgain && !this.#isFailing) await this.flush();
  }

  #mine() {
    const member = this.#parts.member();
    return this.#parts.list.all().filter((tap) => !tap.offered && tap.member === member);
  }

  #claim() {
    return { by: this.#tab, at: Date.now() };
  }

  /** Resolves to whether the next may follow. */
  async #sendNext() {
    const { list } = this.#parts;
    await list.refresh();
    const [next] = this.waiting();
    if (!next || this.#sending) return false;
    const { by, at } = next.tried ?? { by: this.#tab, at: 0 };
    if (by !== this.#tab && Math.abs(Date.now() - at) < RETRY_MS) return false;
    // Read from the disk as it is claimed, in case another tab has just cancelled it.
    const claimed = await list.update(next.key, { tried: this.#claim() });
    return claimed && !this.#sending ? this.#send(claimed) : true;
  }

  /**
   * @param {Tap} tap
   * @returns {Promise<boolean>} Whether its fate is settled.
   */
  async #send(tap) {
    const { connection, post } = this.#parts;
    const sending = new AbortController();
    const timer = setTimeout(() => sending.abort(), PATIENCE_MS);
    const { generation } = connection;
    this.#sending = sending;
    const age = Math.max(Date.now() - tap.made, 0);
    const reply = await post(tap.url, `${tap.body}&age=${age}`, sending.signal);
    clearTimeout(timer);
    this.#sending = null;
    // A captive portal answers too, but only Scarbook can name the key.
    const isReceipt = reply?.key === tap.key;
    this.#isFailing = !isReceipt;
    if (isReceipt) this.#settle(tap, reply, generation === connection.generation);
    else this.#fail(tap, reply);
    connection.requestEnded(isReceipt);
    this.#changed();
    return isReceipt;
  }

  /**
   * @param {Tap} tap
   * @param {Reply | null} reply
   */
  #fail(tap, reply) {
    this.#fresh.clear();
    this.trouble = reply ? reply.trouble || `The answer (${reply.status}) was not a receipt.` : "";
    if (reply && SERVER_FAULTS.includes(reply.status)) {
      this.#parts.list.update(tap.key, { faults: (tap.faults ?? 0) + 1 });
    }
  }

  /**
   * @param {Tap} tap
   * @param {Reply} reply
   * @param {boolean} sameStream If not, a new stream's first message may have held its result.
   */
  #settle(tap, reply, sameStream) {
    const { list, replies, showReply } = this.#parts;
    const isWatched = this.#fresh.delete(tap.key) && ageOf(tap) < PATIENCE_MS;
    this.trouble = "";
    if (reply.saved === "yes") {
      const streamed = reply.streamed && sameStream;
      this.#awaitResult(tap, streamed);
      replies.postMessage({ tap, streamed });
      // They were refused only because their targets were not there yet.
      for (const { key } of dependentsOf(tap, this.setAside())) list.update(key, { refused: "" });
    }
    if (reply.saved === "yes" || isWatched) list.remove(tap.key, "relaxed");
    else list.update(tap.key, reply.saved ? { unneeded: reply.text } : { refused: reply.text });
    if (reply.saved || isWatched) showReply(reply);
  }

  /**
   * @param {Tap} tap
   * @param {boolean} streamed Whether a stream that was open will name it.
   */
  #awaitResult(tap, streamed) {
    const { connection, member } = this.#parts;
    if (tap.member !== member()) return;
    const isDrawn = this.#drawn.has(tap.key) || (connection.isStreaming && !streamed);
    if (!isDrawn) this.#saved.set(tap.key, { ...tap, saved: true, beats: 0 });
    this.dispatchEvent(new CustomEvent("saved", { detail: tap }));
    this.#changed();
  }

  #restored() {
    this.#saved.clear();
    this.#changed();
    // A request that left while there was no signal would hang on for seconds.
    if (this.#sending && !this.#fresh.size && (this.#isFailing || this.waiting()[0]?.held)) {
      this.#sending.abort();
    }
    setTimeout(() => this.flush(), 0);
  }

  /** Only a page that is current gets a heartbeat, though the first may have crossed the reply. */
  #beat() {
    const drawn = [...this.#saved.values()].filter((tap) => ++tap.beats > 1);
    if (drawn.length) this.markDrawn(drawn.map(({ key }) => key));
  }

  #changed() {
    // Nothing else would tell the page that a tap has become slow, least of all another tab's.
    clearTimeout(this.#quietTimer);
    const prompt = this.undrawn().find((tap) => !this.isSlow(tap));
    if (prompt) this.#quietTimer = setTimeout(() => this.#changed(), QUIET_MS - ageOf(prompt));
    this.dispatchEvent(new Event("change"));
  }
}
