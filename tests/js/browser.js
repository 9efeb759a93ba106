// A server, and a browser whose tabs share one store. Time is fake, and moves only by `wait`.

import "fake-indexeddb/auto";
import { mock } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import { Connection } from "../../static/js/connection.js";
import { TapList } from "../../static/js/taps/list.js";
import { Queue } from "../../static/js/taps/queue.js";
import { TapStore } from "../../static/js/taps/store.js";

export const URL_OF_COMMANDS = "/c/1/commands/";
const STEP_MS = 50;

export function useFakeTime() {
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: 1_800_000_000_000 });
}

/** It applies a key once, as the real one does. */
class Server {
  applied = [];
  requests = [];
  /** "up", "refusing", "silent", "losing replies" or "portal". */
  network = "up";
  /** By a tap's name: the reply that it gets instead of being applied. */
  answers = {};
  #keys = new Set();

  post = async (_url, body, signal) => {
    const fields = Object.fromEntries(new URLSearchParams(body));
    this.requests.push(fields);
    const { network } = this;
    if (network === "refusing") return null;
    if (network === "portal") return { status: 200, text: "Park Wi-Fi", key: null };
    const reply = network === "silent" ? null : this.#answer(fields);
    if (network === "up") return reply;
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve(null)));
  };

  #answer({ key, name }) {
    if (this.answers[name]) return { status: 200, key, ...this.answers[name] };
    const streamed = !this.#keys.has(key);
    if (streamed) this.applied.push(name);
    this.#keys.add(key);
    return { status: 200, key, saved: "yes", text: "Saved.", streamed };
  }
}

export class Browser {
  server = new Server();
  isFull = false;
  isBroken = false;
  reads = 0;
  #channels = [];
  #unfinished = 0;
  #isHung = false;

  constructor() {
    useFakeTime();
    globalThis.indexedDB = new IDBFactory();
  }

  openTab({ member = "marta", hasStream = false } = {}) {
    const tab = { isOpen: true, shown: [] };
    const whileOpen =
      (call) =>
      (...given) =>
        tab.isOpen ? call(...given) : new Promise(() => {});
    const real = new TapStore();
    const store = Object.fromEntries(
      ["all", "add", "update", "remove"].map((name) => [
        name,
        whileOpen((...given) => {
          if (this.isBroken || (this.isFull && ["add", "update"].includes(name)))
            return Promise.reject(new Error("Full"));
          if (name === "all") this.reads++;
          this.#unfinished++;
          return real[name](...given).finally(() => this.#unfinished--);
        }),
      ]),
    );
    tab.connection = new Connection({ hasStream });
    tab.list = new TapList(store, this.#channel("taps"));
    tab.queue = new Queue({
      list: tab.list,
      connection: tab.connection,
      replies: this.#channel("replies"),
      member: () => member,
      post: whileOpen(this.server.post),
      showReply: (reply) => tab.shown.push(reply.text),
    });
    tab.tap = (name, more = "") =>
      tab.queue.add({
        ...{ key: name, member, url: URL_OF_COMMANDS, label: name, brief: name },
        body: `key=${name}&name=${name}&${more}`,
      });
    tab.close = () => {
      tab.isOpen = false;
    };
    tab.queue.flush();
    return tab;
  }

  /** The store never opens. */
  hang() {
    this.#isHung = true;
    indexedDB.open = () => new IDBOpenDBRequest();
  }

  async wait(ms = 0) {
    await this.#settle();
    for (let left = ms; left > 0; left -= STEP_MS) {
      mock.timers.tick(Math.min(left, STEP_MS));
      await this.#settle();
    }
  }

  async #settle() {
    do await nextTurn();
    while (this.#unfinished && !this.#isHung);
  }

  /** As a BroadcastChannel, it does not hear itself. */
  #channel(name) {
    const own = Object.assign(new EventTarget(), { name });
    own.postMessage = (data) => {
      for (const other of this.#channels.filter((each) => each !== own && each.name === name)) {
        queueMicrotask(() => other.dispatchEvent(new MessageEvent("message", { data })));
      }
    };
    this.#channels.push(own);
    return own;
  }
}

export const labels = (taps) => taps.map(({ label }) => label);
