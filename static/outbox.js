// Taps wait here, in order, until a reply names their key. They outlast the page.
window.outbox = (() => {
  if (!window.htmx) return null;

  const STORE = "scarbook-outbox";
  const RETRY_MS = 1500;
  // Longer than the server waits for a locked database.
  const PATIENCE_MS = 7000;
  // A tap that is answered this soon is never listed as waiting.
  const QUIET_MS = 400;
  const MOST = 200;
  // A tap that the server itself fails on this often is set aside, so that those behind it can go.
  const MOST_FAULTS = 3;

  const stream = document.getElementById("stream");
  const listeners = [];
  let inMemory = null;
  let sending = null;
  let trouble = "";
  // Saved taps whose result the stream has yet to bring, and whether it overtook the reply.
  let landed = [];
  let drawnMeanwhile = false;

  const announce = () => document.dispatchEvent(new Event("scarbook:outbox"));

  function read() {
    try {
      return inMemory || JSON.parse(localStorage.getItem(STORE)) || [];
    } catch {
      return [];
    }
  }

  function change(edit) {
    const taps = edit(read());
    try {
      localStorage.setItem(STORE, JSON.stringify(taps));
      inMemory = null;
    } catch {
      // Storage is off or full. The queue still works for as long as the page stays open.
      inMemory = taps;
    }
    announce();
  }

  const remove = (...keys) => change((taps) => taps.filter((tap) => !keys.includes(tap.key)));
  const amend = (key, more) => change((taps) => taps.map((tap) => (tap.key === key ? { ...tap, ...more } : tap)));
  const member = () => document.body.dataset.member || document.querySelector("[name=member]")?.value;
  const mine = () => read().filter((tap) => tap.member === member());
  const isSetAside = (tap) => tap.refused || tap.faults >= MOST_FAULTS;
  const waiting = () => mine().filter((tap) => !isSetAside(tap) && !tap.unneeded);
  const isSlow = (tap) => tap.held || Date.now() - tap.made > QUIET_MS;
  const stalled = () => waiting().some(isSlow);

  function add(tap) {
    if (waiting().length >= MOST) return false;
    change((taps) => [...taps, { ...tap, made: Date.now() }]);
    setTimeout(announce, QUIET_MS + 20);
    flush();
    return true;
  }

  async function send(tap) {
    sending = new AbortController();
    const timer = setTimeout(() => sending.abort(), PATIENCE_MS);
    try {
      const response = await fetch(tap.url, {
        method: "POST",
        signal: sending.signal,
        body: new URLSearchParams(`${tap.body}&age=${Math.max(Date.now() - tap.made, 0)}`),
        headers: { "HX-Request": "true", "X-CSRFToken": presses.token() },
      });
      const text = await response.text();
      // A captive portal answers too, but only Scarbook can name the key.
      if (response.headers.get("Scarbook-Key") === tap.key) {
        const saved = response.headers.get("Scarbook-Saved");
        return { text, saved: Boolean(saved), unneeded: saved === "unneeded" };
      }
      if ([413, 500].includes(response.status)) amend(tap.key, { faults: (tap.faults || 0) + 1 });
      trouble = response.headers.get("Scarbook-Trouble") || `The answer (${response.status}) was not a receipt.`;
    } catch {
      trouble = "";
    } finally {
      clearTimeout(timer);
      sending = null;
    }
    return null;
  }

  async function flush() {
    const [tap] = waiting();
    if (!tap || sending) return;
    drawnMeanwhile = false;
    const reply = await send(tap);
    if (reply) trouble = "";
    // Whoever made it is still looking, if it is fresh and was never held up.
    const prompt = !tap.held && Date.now() - tap.made < PATIENCE_MS;
    if (!reply) {
      change((taps) => taps.map((each) => ({ ...each, held: true })));
    } else if (reply.unneeded && !prompt) {
      amend(tap.key, { unneeded: reply.text });
    } else if (reply.saved || prompt) {
      if (reply.saved && stream && !drawnMeanwhile) landed = [...landed, { ...tap, saved: true }];
      remove(tap.key);
    } else {
      amend(tap.key, { refused: reply.text });
    }
    listeners.forEach((listener) => listener(tap, reply, prompt));
    if (reply) flush();
  }

  // The taps on those whom a tap adds to the scene.
  const all = (tap, name) => new URLSearchParams(tap.body).getAll(name);
  const behind = (add, taps) => taps.filter((tap) => all(tap, "target").some((uuid) => all(add, "newcomer").includes(uuid)));

  function cancel(tap) {
    // Only the first has been tried, and it may have arrived with its reply lost.
    const tried = tap.faults || waiting()[0]?.key === tap.key;
    const orphans = behind(tap, waiting());
    remove(...[tap, ...orphans].map(({ key }) => key));
    if (tried || orphans.length) document.dispatchEvent(new CustomEvent("scarbook:cancelled", { detail: orphans }));
  }

  function reopen(tap) {
    remove(tap.key);
    listeners.forEach((listener) => listener(tap, { text: tap.refused }, true));
  }

  function retry() {
    change((taps) => taps.map((tap) => ({ ...tap, faults: 0 })));
    flush();
  }

  // The stream names no tap. An update is taken for the oldest, and the rest get a moment to follow.
  function forget(taps) {
    if (!taps.length) return;
    landed = landed.filter((tap) => !taps.includes(tap));
    announce();
  }
  stream?.addEventListener("htmx:after:swap", () => {
    drawnMeanwhile ||= !landed.length;
    setTimeout(forget, QUIET_MS, landed.slice(1));
    forget(landed.slice(0, 1));
  });
  // A list is fetched whole.
  document.getElementById("listing")?.addEventListener("htmx:after:swap", () => {
    drawnMeanwhile ||= !landed.length;
    forget(landed);
  });
  // Only a page that is current gets a heartbeat.
  stream?.addEventListener("beat", () => setTimeout(forget, QUIET_MS, landed));

  setInterval(flush, RETRY_MS);
  window.addEventListener("storage", announce);
  document.addEventListener("visibilitychange", flush);
  document.addEventListener("scarbook:live", () => {
    // A request that left while there was no signal would hang on for seconds.
    if (sending && waiting()[0]?.held) sending.abort();
    setTimeout(flush);
  });
  flush();

  return {
    add,
    waiting,
    stalled,
    isSlow,
    isSetAside,
    behind,
    cancel,
    reopen,
    retry,
    dismiss: remove,
    // Those whose result is not on the page yet, oldest first.
    undrawn: () => [...landed, ...waiting()],
    setAside: () => mine().filter(isSetAside),
    // Play had already gone past them. They left nothing in the journal, so they are listed here.
    unneeded: () => mine().filter((tap) => tap.unneeded),
    others: () => read().length - mine().length,
    trouble: () => trouble,
    onReply: (listener) => listeners.push(listener),
  };
})();
