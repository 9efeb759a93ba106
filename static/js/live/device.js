// Telling the server what this device holds, so that End the night can say who is out of touch.
// No DOM.

// Less than half of LONGEST_QUIET in models/device.py, so that one lost report is forgiven.
export const REPORT_MS = 20_000;

/**
 * @typedef {object} Report
 * @property {"open" | "hidden" | "closed"} page The page that takes taps.
 * @property {number} unsent
 */

export class Reporter {
  #read;
  #send;
  /** The last report, unless it is known to have been lost. */
  #told = "";
  #toldAt = 0;

  /**
   * @param {() => Report} read
   * @param {(report: Report, at: number) => Promise<boolean>} send Resolves to whether it arrived.
   */
  constructor(read, send) {
    this.#read = read;
    this.#send = send;
  }

  /** Only news is sent, except by an open page, whose silence would be news. */
  async check() {
    const report = this.#read();
    const told = JSON.stringify(report);
    const isDue = report.page === "open" && Math.abs(Date.now() - this.#toldAt) >= REPORT_MS;
    if (told === this.#told && !isDue) return;
    // A page can be hidden and then closed within one millisecond.
    const at = Math.max(Date.now(), this.#toldAt + 1);
    [this.#told, this.#toldAt] = [told, at];
    if (!(await this.#send(report, at)) && this.#toldAt === at) this.#told = "";
  }
}
