// This tab's view of the store. A change shows at once, and is kept here if the store fails.

/** @import { Tap } from "./queue.js" */
/** @import { TapStore } from "./store.js" */

/**
 * A write that the store has yet to confirm. With no tap, it removes one.
 * @typedef {{tap: Tap | null, isNew: boolean, failed?: boolean}} Write
 */

/** It fires "change", and tells other tabs of each write. */
export class TapList extends EventTarget {
  /** Until then, the store may hold taps that are not listed here. */
  hasBeenRead = false;
  #store;
  #channel;
  /** @type {Map<string, Tap>} */
  #stored = new Map();
  /** @type {Map<string, Write>} */
  #writes = new Map();
  /** @type {Tap[]} */
  #sorted = [];
  #announced = "";
  #isCatchingUp = false;
  #isBehind = false;

  /**
   * @param {Pick<TapStore, keyof TapStore>} store
   * @param {Pick<BroadcastChannel, "postMessage" | "addEventListener">} channel
   */
  constructor(store, channel) {
    super();
    this.#store = store;
    this.#channel = channel;
    channel.addEventListener("message", () => this.#catchUp());
  }

  /** Oldest first. */
  all() {
    return this.#sorted;
  }

  /** How many would be lost with this page, because the store has refused them. */
  get unstored() {
    return [...this.#writes.values()].filter(({ isNew, failed }) => isNew && failed).length;
  }

  /**
   * Whether the store has yet to take the last change to it.
   * @param {string} key
   */
  isUnsaved(key) {
    return this.#writes.has(key);
  }

  /**
   * It goes after all the rest, even if the clock has been put back.
   * @param {Omit<Tap, "order">} tap
   * @returns {Promise<boolean>} Whether it is on the disk.
   */
  async add(tap) {
    const order = Math.max(Date.now(), (this.all().at(-1)?.order ?? 0) + 1);
    const write = { tap: { ...tap, order }, isNew: true };
    await this.#write(tap.key, write, () => this.#put(write.tap));
    return this.#stored.has(tap.key);
  }

  /**
   * @param {string} key
   * @param {Partial<Tap>} changes
   * @returns {Promise<Tap | undefined>} Nothing if it has been removed, by any tab.
   */
  async update(key, changes) {
    const before = this.#find(key);
    if (!before) return undefined;
    const tap = { ...before, ...changes };
    const { isNew = false, failed } = this.#writes.get(key) ?? {};
    await this.#write(key, { tap, isNew, failed }, () =>
      isNew ? this.#put(tap) : this.#store.update(key, changes),
    );
    return this.#find(key);
  }

  /**
   * @param {string} key
   * @param {IDBTransactionDurability} [durability]
   * @returns {Promise<Tap | undefined>} As any tab last left it.
   */
  async remove(key, durability = "strict") {
    let before = this.#find(key);
    await this.#write(key, { tap: null, isNew: false }, async () => {
      before = (await this.#store.remove(key, durability)) ?? before;
      return undefined;
    });
    return before;
  }

  /** Try the failed writes again, and take in those of other tabs. */
  async refresh() {
    const failed = [...this.#writes].filter(([, write]) => write.failed);
    await Promise.all(
      failed.map(([key, { tap }]) => (tap ? this.update(key, tap) : this.remove(key))),
    );
    await this.#read();
  }

  /** @param {string} key */
  #find(key) {
    const write = this.#writes.get(key);
    return write ? (write.tap ?? undefined) : this.#stored.get(key);
  }

  /** @param {Tap} tap */
  async #put(tap) {
    await this.#store.add(tap);
    return tap;
  }

  /**
   * @param {string} key
   * @param {Write} write
   * @param {() => Promise<Tap | undefined>} save Gives what the store then holds.
   */
  async #write(key, write, save) {
    this.#writes.set(key, write);
    const saving = save();
    this.#announce();
    try {
      const tap = await saving;
      if (tap) this.#stored.set(key, tap);
      else this.#stored.delete(key);
      if (this.#writes.get(key) === write) this.#writes.delete(key);
      this.#channel.postMessage(key);
    } catch {
      write.failed = true;
    }
    this.#announce();
  }

  /** One reading takes in a whole burst of another tab's writes. */
  async #catchUp() {
    this.#isBehind = true;
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    while (this.#isBehind) {
      this.#isBehind = false;
      await this.#read();
    }
    this.#isCatchingUp = false;
  }

  async #read() {
    const taps = await this.#store.all().catch(() => null);
    if (!taps) return;
    this.hasBeenRead = true;
    this.#stored = new Map(taps.map((tap) => [tap.key, tap]));
    this.#announce();
  }

  #announce() {
    const stored = [...this.#stored.values()].filter(({ key }) => !this.#writes.has(key));
    const written = [...this.#writes.values()].flatMap(({ tap }) => tap ?? []);
    this.#sorted = [...stored, ...written].sort(
      (a, b) => a.order - b.order || (a.key < b.key ? -1 : 1),
    );
    const now = JSON.stringify([this.unstored, this.all().map(standing)]);
    if (now === this.#announced) return;
    this.#announced = now;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * All that can change about a tap and is shown.
 * @param {Tap} tap
 */
function standing({ key, faults, refused, unneeded, offered, handedTo }) {
  return [key, faults, Boolean(refused), unneeded, offered, handedTo];
}
