// Keeps the screen awake in a fight.
(() => {
  if (!navigator.wakeLock) return;

  const inFight = () => Boolean(document.querySelector("#end-fight, #pause-clock, #place[data-phase=fight]"));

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
