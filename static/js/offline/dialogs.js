// The dialogs that a page fetches ahead, for when there is no signal.

import { all, dataOf, get, parse } from "../dom.js";
import { lastOf } from "../taps/labels.js";
import { fieldsOf } from "../taps/queue.js";
import { stillToEnd } from "./endings.js";
import { fillIn } from "./slots.js";

/** @import { Page } from "../pages/start.js" */
/** @import { Ending } from "./endings.js" */
/** @import { Cast, Person } from "./slots.js" */

/**
 * Someone in the cast, or a kind of newcomer: her own dialogs, and the marks of her buttons.
 * @typedef {{own: Record<string, number>, has: number[]}} Subject
 *
 * @typedef {object} Index It gives places among the templates, by action.
 * @property {Record<string, number>} common
 * @property {Record<string, Subject>} subjects
 * @property {Subject} anyone
 * @property {string[]} several The actions that can go to several characters at once.
 * @property {string[]} targeted Of the common ones, those that need a target.
 * @property {Record<string, Ending>} endings
 * @property {Person[]} people
 */

const RETRY_MS = 20_000;
const NEEDS_SIGNAL = "That needs a connection. Most other taps can wait for one.";

export class OfflineDialogs {
  #page;
  #cast;
  #address;
  #pause;
  /** @type {Index | null} */
  #index = null;
  /** @type {HTMLTemplateElement[]} */
  #templates = [];
  #etag = "";
  #isOutdated = true;
  /** @type {number | null} */
  #timer;
  /**
   * What this page has saved that the dialogs may not know of.
   * @type {URLSearchParams[]}
   */
  #savedSince = [];

  /**
   * @param {Page} page
   * @param {Cast} cast
   * @param {{query: Record<string, string>, pause: number}} fetching
   */
  constructor(page, cast, { query, pause }) {
    this.#page = page;
    this.#cast = cast;
    this.#address = `${get("#tap").dataset.offlineDialogs}?${new URLSearchParams(query)}`;
    this.#pause = pause;
    this.#timer = setTimeout(() => this.#fetch());
    page.queue.addEventListener("saved", (event) => {
      this.#savedSince.push(fieldsOf(/** @type {CustomEvent} */ (event).detail));
    });
    page.connection.addEventListener("restored", () => this.#plan(pause));
    document.addEventListener("visibilitychange", () => this.#plan(pause));
  }

  /** Only a sheet that staff open is told of any. */
  get people() {
    return this.#index?.people ?? [];
  }

  /** Something has changed that may alter them. */
  outdate() {
    this.#isOutdated = true;
    this.#plan(this.#pause);
  }

  /**
   * False if only the server could answer.
   * @param {URLSearchParams} fields
   */
  has(fields) {
    return this.#find(fields) !== NEEDS_SIGNAL;
  }

  /**
   * @param {URLSearchParams} fields
   * @param {HTMLElement | null} button
   * @returns {DocumentFragment | string} Its content, or why there is none.
   */
  open(fields, button) {
    const place = this.#find(fields);
    if (typeof place === "string") return place;
    const targets = fields.getAll("target").filter(Boolean);
    const taps = [...this.#savedSince, ...this.#page.queue.waiting().map(fieldsOf)];
    const [first = [], ...rest] = targets.map((uuid) => {
      const person = this.#cast.people().find((each) => each.uuid === uuid);
      return stillToEnd(taps, person ?? { uuid }, this.#index?.endings ?? {});
    });
    return fillIn(this.#templates[place], fields, this.#cast, {
      allHave: (mark) => targets.every((uuid) => this.#subjectOf(uuid).has.includes(mark)),
      endings: first.filter(({ name }) =>
        rest.every((hers) => hers.some((each) => each.name === name)),
      ),
      // On a phone a dialog is known by the button that opens it.
      title: button?.closest(".phone #controls")
        ? button.dataset.label?.replace("…", "")
        : undefined,
    });
  }

  /** @param {string} uuid */
  #subjectOf(uuid) {
    const { subjects, anyone } = /** @type {Index} */ (this.#index);
    return subjects[uuid] ?? subjects[this.#cast.kindOf?.(uuid) ?? ""] ?? anyone;
  }

  /**
   * @param {URLSearchParams} fields
   * @returns {number | string} Its place, or why there is none.
   */
  #find(fields) {
    if (!this.#index) return NEEDS_SIGNAL;
    const { common, subjects, anyone, several, targeted } = this.#index;
    const [action, targets] = [lastOf(fields, "action"), fields.getAll("target").filter(Boolean)];
    // The roster needs a signal. From the board, though not from the dialog's own tabs, Add… does not.
    if (action === "add" && !fields.has("reveal")) return common.minor_npcs;
    if (!Object.values(subjects).some(({ own }) => action in own)) {
      const variant = `${action}:${lastOf(fields, action === "menu" ? "group" : "power")}`;
      const place = this.#subjectOf(targets[0]).own[variant] ?? common[variant] ?? common[action];
      if (place === undefined) return NEEDS_SIGNAL;
      return targeted.includes(action) && !targets.length ? "Choose a character first." : place;
    }
    if (!targets.length) return "Choose a character first.";
    const unfit = targets.find((uuid) => !(action in this.#subjectOf(uuid).own));
    if (unfit) {
      return this.#subjectOf(unfit) === anyone
        ? NEEDS_SIGNAL
        : `That does not apply to ${this.#cast.nameOf(unfit)}.`;
    }
    if (targets.length > 1 && !several.includes(action))
      return "That takes one character at a time.";
    return this.#subjectOf(targets[0]).own[action];
  }

  /** @param {number} wait */
  #plan(wait) {
    this.#timer ??= setTimeout(() => {
      const isWanted =
        this.#isOutdated && !document.hidden && this.#page.connection.state !== "offline";
      if (isWanted) this.#fetch();
      else this.#timer = null;
    }, wait);
  }

  async #fetch() {
    const known = this.#savedSince.length;
    this.#isOutdated = false;
    let wait = this.#pause;
    try {
      // The service worker has just tried the network for this page, and would wait on it again.
      const fromCache = !this.#index && "heard" in document.documentElement.dataset;
      const kept = fromCache && (await caches.match(this.#address, { ignoreVary: true }));
      /** @type {HeadersInit} */
      const headers = this.#etag ? { "If-None-Match": this.#etag } : {};
      const reply =
        kept || (await fetch(this.#address, { headers, signal: AbortSignal.timeout(RETRY_MS) }));
      if (reply.status !== 304) this.#take(await reply.text(), reply.headers.get("ETag") ?? "");
      if (kept || this.#page.connection.state === "offline") this.#isOutdated = true;
      else this.#savedSince.splice(0, known);
    } catch {
      this.#isOutdated = true;
      wait = RETRY_MS;
    }
    this.#timer = null;
    this.#plan(wait);
  }

  /**
   * It throws on any other page, such as a Wi-Fi portal's.
   * @param {string} html
   * @param {string} etag
   */
  #take(html, etag) {
    const set = get("[data-index]", parse(html));
    this.#index = dataOf(set, "index");
    this.#templates = all("template", set);
    this.#etag = etag;
    document.documentElement.classList.add("has-offline-dialogs");
  }
}
