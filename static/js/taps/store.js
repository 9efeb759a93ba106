// The taps on the disk. Each is a record of its own, so no tab can overwrite another's.

import { openDB } from "../../vendor/idb.js";

/** @import { IDBPDatabase, IDBPObjectStore } from "../../vendor/idb.js" */
/** @import { Tap } from "./queue.js" */

const TAPS = "taps";
// A store that hangs must not hold up the sending. One that finishes nothing for this long is given
// up on, and then left alone a while. One that is only slow, with many writes ahead, is waited for.
const PATIENCE_MS = 5000;
const REST_MS = 10_000;

export class TapStore {
  /** @type {Promise<IDBPDatabase> | null} */
  #database = null;
  #hungAt = 0;
  #finished = 0;

  /** @returns {Promise<Tap[]>} */
  all() {
    return this.#transact("readonly", "relaxed", (taps) => taps.getAll());
  }

  /** @param {Tap} tap */
  async add(tap) {
    await this.#transact("readwrite", "strict", (taps) => taps.put(tap));
  }

  /**
   * One that another tab has removed stays removed.
   * @param {string} key
   * @param {Partial<Tap>} changes
   * @returns {Promise<Tap | undefined>} As it now is.
   */
  update(key, changes) {
    return this.#transact("readwrite", "relaxed", async (taps) => {
      const before = await taps.get(key);
      if (!before) return undefined;
      const tap = { ...before, ...changes };
      await taps.put(tap);
      return tap;
    });
  }

  /**
   * @param {string} key
   * @param {IDBTransactionDurability} durability "relaxed" if it could safely be sent again.
   * @returns {Promise<Tap | undefined>} As it was.
   */
  remove(key, durability) {
    return this.#transact("readwrite", durability, async (taps) => {
      const [before] = await Promise.all([taps.get(key), taps.delete(key)]);
      return before;
    });
  }

  /**
   * @template T
   * @param {"readonly" | "readwrite"} mode
   * @param {IDBTransactionDurability} durability "strict" waits for the disk.
   * @param {(taps: IDBPObjectStore<unknown, [string], string, "readwrite">) => Promise<T>} work
   */
  async #transact(mode, durability, work) {
    if (Math.abs(Date.now() - this.#hungAt) < REST_MS)
      throw new Error("The store is not answering");
    this.#database ??= openDB("scarbook", 1, {
      upgrade: (database) => database.createObjectStore(TAPS, { keyPath: "key" }),
    });
    /** @type {number | undefined} */
    let timer;
    /** @type {Promise<never>} */
    const hung = new Promise((_, reject) => {
      let finished = this.#finished;
      timer = setInterval(() => {
        if (finished === this.#finished) {
          this.#hungAt = Date.now();
          reject(new Error("The store is not answering"));
        }
        finished = this.#finished;
      }, PATIENCE_MS);
    });
    try {
      const database = await Promise.race([this.#database, hung]);
      const transaction = database.transaction(TAPS, mode, { durability });
      const taps = /** @type {Parameters<typeof work>[0]} */ (transaction.store);
      const [result] = await Promise.race([Promise.all([work(taps), transaction.done]), hung]);
      this.#finished++;
      return result;
    } catch (error) {
      // Safari drops the connection of a page that it has put to sleep.
      this.#database = null;
      throw error;
    } finally {
      clearInterval(timer);
    }
  }
}
