// Keeps a board or a sheet on the screen: through a stray pull or Back, and awake in a fight.
(() => {
  if (!window.outbox || !document.getElementById("tap")) return;

  const root = document.documentElement;
  root.style.overscrollBehaviorY = document.body.style.overscrollBehaviorY = "none";

  let barred = false;
  document.addEventListener("scarbook:barred", () => (barred = true));
  document.addEventListener("scarbook:live", () => (barred = false));
  addEventListener("beforeunload", (event) => {
    if (outbox.stalled() && !barred && !root.classList.contains("kept")) event.preventDefault();
  });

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
  if (!navigator.wakeLock) return;
  for (const change of ["visibilitychange", "htmx:after:swap"]) document.addEventListener(change, stayAwake);
  // Safari grants it only once the page has been touched.
  document.addEventListener("click", async () => {
    if ((await lock)?.released !== false) lock = null;
    stayAwake();
  });
  stayAwake();
})();
