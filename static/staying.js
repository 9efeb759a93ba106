// Keeps a board or a sheet on the screen: through a stray pull or Back, and awake in a fight.
(() => {
  const stream = document.getElementById("stream");
  const tapForm = document.getElementById("tap");
  if (!window.outbox || !stream || !tapForm) return;

  const root = document.documentElement;
  root.style.overscrollBehaviorY = document.body.style.overscrollBehaviorY = "none";

  let barred = false;
  document.addEventListener("scarbook:barred", () => (barred = true));
  document.addEventListener("scarbook:live", () => (barred = false));
  addEventListener("beforeunload", (event) => {
    if (outbox.stalled() && !barred && !root.classList.contains("kept")) event.preventDefault();
  });

  function inFight() {
    const shown = new FormData(tapForm);
    const waiting = outbox.waiting().map((tap) => new URLSearchParams(tap.body));
    const here = waiting.filter((tap) => tap.get("scene") === shown.get("scene"));
    const last = here.map((tap) => tap.get("action")).findLast((action) => /^(start|end)_fight$/.test(action));
    if (last) return last === "start_fight";
    // Under her name, any other phase is named after the round.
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
  for (const change of ["visibilitychange", "htmx:after:swap", "scarbook:outbox"]) {
    document.addEventListener(change, stayAwake);
  }
  // Safari grants it only once the page has been touched.
  document.addEventListener("click", async () => {
    if ((await lock)?.released !== false) lock = null;
    stayAwake();
  });
  stayAwake();
})();
