// Whether the server can be reached, from all that the stream and the requests have shown.

// The server sends a heartbeat every three seconds.
const SILENCE_MS = 7500;
const TOO_MANY_STREAMS = 429;

/**
 * Either way, since the clock may have been put back.
 * @param {number} time
 */
const isLongAgo = (time) => Math.abs(Date.now() - time) > SILENCE_MS;

/**
 * "doubtful": the stream runs, but a request has gone unanswered.
 * "stale": the stream runs, but the page's list could not be fetched again.
 * "barred": the server refuses the stream, because too many pages are open.
 * @typedef {"connecting" | "live" | "doubtful" | "stale" | "offline" | "barred"} State
 */

/**
 * It fires "change" as its state does, "beat" at each heartbeat, and "restored" at the first
 * message of each new stream, which brings the whole page up to date.
 */
export class Connection extends EventTarget {
  /** @type {State} */
  state;
  /** How many streams have brought the page up to date. */
  generation = 0;
  #hasStream;
  /** @type {"opening" | "open" | "failed" | "barred"} */
  #stream;
  #heardAt;
  #openedAt = 0;
  #isNew = true;
  #unanswered = false;
  #staleSince = 0;

  /**
   * @param {object} [page]
   * @param {boolean} [page.hasStream]
   * @param {number} [page.keptAt] For a page from the cache: when it last heard from the server.
   */
  constructor({ hasStream = true, keptAt = 0 } = {}) {
    super();
    this.#hasStream = hasStream;
    this.#stream = keptAt ? "failed" : "opening";
    this.#heardAt = keptAt || Date.now();
    this.state = this.#judge();
  }

  /** A request would most likely go unanswered. */
  get isCutOff() {
    return this.state === "offline" || this.state === "doubtful";
  }

  /** The stream runs, so whatever is saved now will be drawn. */
  get isStreaming() {
    return this.#stream === "open" && !this.#isNew && !this.isSilent;
  }

  /** Such a stream has to be dropped. What it still holds may be of any age. */
  get isSilent() {
    return isLongAgo(this.#openedAt || this.#heardAt);
  }

  /** How old what the page shows may be, in milliseconds. */
  get age() {
    return Date.now() - Math.min(this.#heardAt, this.#staleSince || Infinity);
  }

  streamOpened() {
    this.#openedAt = Date.now();
    this.#isNew = true;
  }

  /** @param {{isBeat?: boolean}} [message] */
  heard({ isBeat = false } = {}) {
    const wasNew = this.#isNew;
    this.#heardAt = Date.now();
    this.#openedAt = 0;
    this.#stream = "open";
    this.#isNew = this.#unanswered = false;
    if (wasNew) this.generation++;
    this.check();
    if (wasNew) this.dispatchEvent(new Event("restored"));
    if (isBeat) this.dispatchEvent(new Event("beat"));
  }

  /** @param {number} [status] */
  streamFailed(status) {
    this.#stream = status === TOO_MANY_STREAMS ? "barred" : "failed";
    this.#isNew = true;
    this.check();
  }

  /** @param {boolean} answered */
  requestEnded(answered) {
    this.#unanswered = !answered;
    this.check();
  }

  /** @param {boolean} fetched */
  listFetched(fetched) {
    this.#staleSince = fetched ? 0 : this.#staleSince || Date.now();
    this.check();
  }

  /** Silence fires no event, so the page calls this as time passes. */
  check() {
    const state = this.#judge();
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {State} */
  #judge() {
    if (this.#hasStream) {
      if (this.#stream === "barred") return "barred";
      if (this.#stream === "failed" || isLongAgo(this.#heardAt)) return "offline";
      if (this.#stream === "opening") return "connecting";
    }
    if (this.#staleSince) return "stale";
    return this.#unanswered ? "doubtful" : "live";
  }
}
