/**
 * Keeps the screen awake in a fight. Browsers allow it only over HTTPS.
 * @param {() => boolean} isWanted
 * @returns {() => void} To call when that may have changed.
 */
export function stayAwake(isWanted) {
  if (!navigator.wakeLock) return () => {};

  // A browser takes the lock back whenever the page is hidden, and may refuse it on a low battery.
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  function check() {
    if (!document.hidden && isWanted()) {
      lock ??= navigator.wakeLock.request().catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }
  document.addEventListener("visibilitychange", check);
  // Safari grants it only once the page has been touched.
  document.addEventListener("click", async () => {
    if ((await lock)?.released !== false) lock = null;
    check();
  });
  return check;
}
