// Countdowns tick by the server's clock, since a phone's own may be wrong.
window.countdowns = (() => {
  const stream = document.getElementById("stream");
  if (!stream) return null;

  const SOON_SECONDS = 60;
  const STEADY_MS = 1000;
  // A page that the service worker kept was drawn long ago, and comes with what was known then.
  let ahead = Number(document.documentElement.dataset.ahead ?? stream.dataset.now * 1000 + 500 - Date.now());
  let last = ahead;
  // A beat can be held up, but never early. It takes two that agree to turn the clock back.
  stream.addEventListener("beat", ({ detail }) => {
    const now = parseInt(detail.data) - Date.now();
    if (now > ahead || Math.abs(now - last) < STEADY_MS) ahead = now;
    last = now;
  });

  const two = (number) => String(number).padStart(2, "0");
  const counted = (count, noun) => (count ? `${count} ${noun}${count === 1 ? "" : "s"}` : "");

  function face(seconds) {
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    if (hours >= 24) return `${counted(Math.floor(hours / 24), "day")} ${counted(hours % 24, "hour")}`;
    return [...(hours ? [hours, two(minutes)] : [minutes]), two(seconds % 60)].join(":");
  }

  function tick() {
    const now = Date.now() + ahead;
    for (const time of document.querySelectorAll("time[data-until], time[data-since]")) {
      const { until, since } = time.dataset;
      const seconds = Math.max(until ? Math.ceil((until - now) / 1000) : Math.floor((now - since) / 1000), 0);
      if (time.textContent !== face(seconds)) time.textContent = face(seconds);
      time.classList.toggle("soon", Boolean(until) && seconds <= SOON_SECONDS);
    }
  }
  stream.addEventListener("htmx:after:swap", tick);
  for (const waking of ["visibilitychange", "resume"]) document.addEventListener(waking, tick);
  setInterval(tick, 250);
  tick();

  return { ahead: () => ahead };
})();
