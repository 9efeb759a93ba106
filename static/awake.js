// Keeps the screen awake in a fight.
(() => {
  if (!navigator.wakeLock) return;

  function inFight() {
    // A sheet says where she is, and names any phase but a fight after the round.
    const where = document.querySelector("#place p")?.textContent.trim();
    return where ? /· \p{Ll}+ \d+$/u.test(where) : Boolean(document.querySelector("#end-fight, #pause-clock"));
  }

  // A browser takes the lock back whenever the page is hidden, and may refuse it on a low battery.
  let lock = null;
  function stayAwake() {
    const wanted = !document.hidden && inFight();
    if (wanted) {
      lock ??= navigator.wakeLock.request().catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }
  for (const change of ["visibilitychange", "htmx:after:swap"]) document.addEventListener(change, stayAwake);
  // Safari grants it only once the page has been touched.
  document.addEventListener("click", async () => {
    if ((await lock)?.released !== false) lock = null;
    stayAwake();
  });
  stayAwake();
})();
