// Whether the page is live, and keeping taps off buttons that have only just appeared.
(() => {
  const indicator = document.getElementById("live");
  if (!window.htmx || !indicator) return;

  // The server sends a heartbeat every three seconds.
  const SILENCE_MS = 7500;
  const ARMING_MS = 450;
  const RETRY_MS = 2000;
  const stream = document.getElementById("stream");
  const loadedAt = Date.now();
  let heardAt = 0;
  let connection = null;
  let broken = false;
  let barred = false;
  // Since when the page's list has been behind, because it could not be fetched again.
  let staleSince = 0;

  function show() {
    const age = Date.now() - (heardAt || loadedAt);
    const live = heardAt > 0 && !broken && age < SILENCE_MS;
    const seconds = Math.round((staleSince ? Math.max(Date.now() - staleSince, age) : age) / 1000);
    const old = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    let state = live ? "live" : "offline";
    if (live && staleSince) state = "stale";
    if (!heardAt && !broken && age < SILENCE_MS) state = "connecting";
    if (barred) state = "barred";
    const text = { live: "Live", connecting: "Connecting", offline: `Offline, ${old} old`, stale: `Out of date, ${old} old`, barred };
    if (indicator.textContent !== text[state]) indicator.textContent = text[state];
    indicator.dataset.state = state;
  }

  stream.addEventListener("htmx:sse:after:connection", ({ detail }) => {
    connection = { opened: Date.now(), sse: detail.connection };
  });
  // Until its first message the page is as it was drawn, and the server need not send that again.
  let headers = {};
  stream.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    headers = ctx.request.headers;
    if (!heardAt) headers["Scarbook-Drawn"] = stream.dataset.drawn;
  });
  stream.addEventListener("htmx:sse:after:message", () => {
    delete headers["Scarbook-Drawn"];
    if (!["live", "stale"].includes(indicator.dataset.state)) document.dispatchEvent(new Event("scarbook:live"));
    heardAt = Date.now();
    broken = barred = false;
    show();
  });
  for (const failure of ["htmx:sse:error", "htmx:error", "htmx:response:error"]) {
    stream.addEventListener(failure, ({ detail }) => {
      broken = true;
      barred = { 403: "Signed out", 429: "Too many pages open" }[detail.status || detail.ctx?.response?.status];
      show();
    });
  }
  stream.addEventListener("barred", () => location.reload());
  // A phone that is unlocked shows at once how old its page is.
  document.addEventListener("visibilitychange", show);

  const listing = document.getElementById("listing");
  stream.addEventListener("changed", ({ detail }) => {
    if (listing && listing.dataset.revision !== detail.data) htmx.trigger(listing, "stale");
  });
  // An error, a sign-in page or a Wi-Fi portal has no list in it, and must not replace this one.
  listing?.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (ctx.sourceElement === listing && !ctx.text.includes('id="listing"')) event.preventDefault();
  });
  let retry;
  listing?.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.sourceElement !== listing) return;
    staleSince = ctx.status === "swapped" ? 0 : staleSince || Date.now();
    clearTimeout(retry);
    if (staleSince) retry = setTimeout(() => htmx.trigger(listing, "stale"), RETRY_MS);
    show();
  });

  setInterval(() => {
    // htmx does not notice a stream that has gone silent. Cancelling it makes htmx reconnect.
    if (connection && Date.now() - Math.max(heardAt, connection.opened) > SILENCE_MS) {
      connection.sse.reader?.cancel();
    }
    show();
  }, 1000);
  show();

  // Where each question and Undo button last stood. One that is new or has moved waits a moment.
  let places = new Map();
  function arm(first) {
    const now = new Map();
    for (const element of document.querySelectorAll("[data-arms]")) {
      const place = (element.querySelector(".answers") || element).offsetTop;
      now.set(element.id, place);
      if (first || places.get(element.id) === place) continue;
      element.dataset.arming = "";
      clearTimeout(element.armed);
      element.armed = setTimeout(() => delete element.dataset.arming, ARMING_MS);
    }
    places = now;
  }
  arm(true);
  stream.addEventListener("htmx:after:swap", () => arm(false));
})();
