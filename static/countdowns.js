// Countdowns tick by the server's clock, since a phone's own may be wrong.
(() => {
  const stream = document.getElementById("stream");
  if (!stream) return;

  const SOON_SECONDS = 60;
  let ahead = Number(stream.dataset.now) * 1000 + 500 - Date.now();
  stream.addEventListener("beat", ({ detail }) => (ahead = Number(detail.data) - Date.now()));

  const two = (number) => String(number).padStart(2, "0");
  const counted = (count, noun) => (count ? `${count} ${noun}${count === 1 ? "" : "s"}` : "");

  function face(seconds) {
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    if (hours >= 24) return `${counted(Math.floor(hours / 24), "day")} ${counted(hours % 24, "hour")}`;
    return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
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
  setInterval(tick, 250);
  tick();
})();
