// Whether the page is live, and guarding it from stray touches: a reload, or a tap on a new button.
(() => {
  const indicator = document.getElementById("live");
  if (!window.htmx || !indicator) return;

  // The server sends a heartbeat every three seconds.
  const SILENCE_MS = 7500;
  const RETRY_MS = 2000;
  const stream = document.getElementById("stream");
  // A page that the service worker kept is as old as the last word that it had from the server.
  const keptAt = Number(document.documentElement.dataset.heard);
  const drawnAt = keptAt || Date.now();
  let heardAt = 0;
  let connection = null;
  let broken = Boolean(keptAt);
  let barred = false;
  // Since when the page's list has been behind, because it could not be fetched again.
  let staleSince = 0;

  function span(seconds) {
    if (seconds < 100) return `${Math.max(seconds, 0)} s`;
    if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
    const hours = Math.round(seconds / 3600);
    return hours < 48 ? `${hours} h` : `${Math.round(hours / 24)} days`;
  }

  function show() {
    const age = Date.now() - (heardAt || drawnAt);
    const live = heardAt > 0 && !broken && age < SILENCE_MS;
    const old = span(Math.round((staleSince ? Math.max(Date.now() - staleSince, age) : age) / 1000));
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
  // A browser has six connections to a server. htmx gives one up when its tab is hidden, but not
  // if the tab was opened in the background.
  for (const connecting of ["htmx:before:request", "htmx:sse:before:connection"]) {
    stream.addEventListener(connecting, (event) => document.hidden && event.preventDefault());
  }
  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(stream, "shown"));
  // The server need not send again what the page shows. Each heartbeat says what that is.
  let headers = { "Scarbook-Drawn": stream.dataset.drawn };
  stream.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    headers = Object.assign(ctx.request.headers, { "Scarbook-Drawn": headers["Scarbook-Drawn"] });
  });
  // htmx does not notice a stream that has gone silent. Cancelling it makes htmx reconnect.
  function dropIfSilent() {
    const silent = connection && Date.now() - Math.max(heardAt, connection.opened) > SILENCE_MS;
    if (silent) connection.sse.reader?.cancel();
    return silent;
  }
  // What a frozen tab finds waiting as it wakes is of any age, and does not make the page live.
  stream.addEventListener("htmx:sse:before:message", (event) => {
    if (!dropIfSilent()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  stream.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    headers["Scarbook-Drawn"] = (message.event === "beat" && message.data.split(" ")[1]) || "";
    if (!["live", "stale"].includes(indicator.dataset.state)) document.dispatchEvent(new Event("scarbook:live"));
    heardAt = Date.now();
    broken = barred = false;
    show();
  });
  for (const failure of ["htmx:sse:error", "htmx:error", "htmx:response:error"]) {
    stream.addEventListener(failure, ({ detail }) => {
      broken = true;
      const status = detail.status || detail.ctx?.response?.status;
      barred = status === 429 && "Too many pages open";
      show();
    });
  }

  const root = document.documentElement;
  function warnOfWaitingTaps(event) {
    if (outbox.stalled() && !root.classList.contains("kept")) event.preventDefault();
  }
  if (document.getElementById("tap")) {
    root.style.overscrollBehaviorY = document.body.style.overscrollBehaviorY = "none";
    addEventListener("beforeunload", warnOfWaitingTaps);
  }
  stream.addEventListener("barred", () => {
    removeEventListener("beforeunload", warnOfWaitingTaps);
    document.dispatchEvent(new Event("scarbook:barred"));
    location.reload();
  });
  // A phone that is unlocked shows at once how old its page is.
  for (const waking of ["visibilitychange", "resume"]) document.addEventListener(waking, show);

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
    dropIfSilent();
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
      presses.arm(element);
    }
    places = now;
  }
  arm(true);
  for (const drawn of [stream, listing]) drawn?.addEventListener("htmx:after:swap", () => arm(false));
})();
