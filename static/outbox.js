// Taps wait here, in order, until a reply names their key. They outlast the page.
window.outbox = (() => {
  if (!window.htmx) return null;

  const STORE = "scarbook-outbox";
  const RETRY_MS = 1500;
  // Longer than the server waits for a locked database.
  const PATIENCE_MS = 7000;
  // A tap that is answered this soon is never shown as waiting.
  const QUIET_MS = 400;
  const MOST = 200;
  // A tap that the server itself fails on this often is set aside, so that those behind it can go.
  const MOST_FAULTS = 3;

  const banner = document.getElementById("outbox");
  document.querySelector(".phone .dock")?.prepend(banner);
  const listeners = [];
  let inMemory = null;
  let sending = null;
  let trouble = "";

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
    show();
  }

  const remove = (key) => change((taps) => taps.filter((tap) => tap.key !== key));
  const amend = (key, more) => change((taps) => taps.map((tap) => (tap.key === key ? { ...tap, ...more } : tap)));
  const member = () => document.body.dataset.member || document.querySelector("[name=member]")?.value;
  const mine = () => read().filter((tap) => tap.member === member());
  const setAside = (tap) => tap.refused || tap.faults >= MOST_FAULTS;
  const waiting = () => mine().filter((tap) => !setAside(tap));
  const stalled = () => waiting().some((tap) => tap.held || Date.now() - tap.made > QUIET_MS);

  function add(tap) {
    if (waiting().length >= MOST) return false;
    change((taps) => [...taps, { ...tap, made: Date.now() }]);
    setTimeout(show, QUIET_MS + 20);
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
        return { text, saved: response.headers.has("Scarbook-Saved") };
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
    const reply = await send(tap);
    // Whoever made it is still looking, if it is fresh and was never held up.
    const prompt = !tap.held && Date.now() - tap.made < PATIENCE_MS;
    if (!reply) {
      change((taps) => taps.map((each) => ({ ...each, held: true })));
    } else if (reply.saved || prompt) {
      trouble = "";
      remove(tap.key);
    } else {
      amend(tap.key, { refused: reply.text });
    }
    listeners.forEach((listener) => listener(tap, reply, prompt));
    if (reply) flush();
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function button(label, name, act) {
    const made = element("button", label);
    Object.assign(made, { type: "button", className: "link", onclick: act });
    made.setAttribute("aria-label", `${label}: ${name}`);
    return made;
  }

  function row(tap) {
    const canceller = button("Cancel", tap.label, () => cancel(tap));
    if (!setAside(tap)) return element("li", element("span", tap.label), canceller);
    if (!tap.refused) {
      const said = element("span", element("b", "Not confirmed: "), `${tap.label}. The server failed on it.`);
      return element("li", said, button("Try again", tap.label, () => (amend(tap.key, { faults: 0 }), flush())), canceller);
    }
    const reply = new DOMParser().parseFromString(tap.refused, "text/html");
    const why = reply.querySelector(".error")?.textContent || "It needs another look.";
    const item = element("li", element("span", element("b", "Not applied: "), `${tap.label}. ${why}`));
    if (reply.querySelector("form")) {
      item.append(button("Open", tap.label, () => (remove(tap.key), listeners.forEach((tell) => tell(tap, { text: tap.refused }, true)))));
    }
    item.append(button("OK", tap.label, () => remove(tap.key)));
    return item;
  }

  function cancel(tap) {
    // Only the first has been tried, and it may have arrived with its reply lost.
    const tried = tap.faults || waiting()[0]?.key === tap.key;
    remove(tap.key);
    if (tried) document.dispatchEvent(new Event("scarbook:cancelled"));
  }

  let shown = "";
  function show() {
    const held = stalled() ? waiting() : [];
    const refused = mine().filter(setAside);
    const others = read().length - mine().length;
    const state = JSON.stringify([held.map((tap) => tap.key), refused.length, others, trouble]);
    if (state === shown) return;
    shown = state;

    const taps = (count) => `${count} tap${count === 1 ? "" : "s"}`;
    const lines = [];
    if (held.length) {
      const advice = trouble ? `${trouble} Taps are kept, and will be tried again.` : "Taps go when the signal is back.";
      lines.push(element("p", element("b", `${taps(held.length)} not sent yet. `), `${advice} Don’t reload.`));
    }
    if (others) {
      lines.push(element("p", `${taps(others)} from another sheet or sign-in will go once that is open again.`));
    }
    banner.replaceChildren(...lines, element("ul", ...[...refused, ...held].map(row)));
    banner.hidden = !(lines.length || refused.length);
    document.dispatchEvent(new Event("scarbook:outbox"));
  }

  setInterval(flush, RETRY_MS);
  window.addEventListener("storage", show);
  document.addEventListener("visibilitychange", flush);
  document.addEventListener("scarbook:live", () => {
    // A request that left while there was no signal would hang on for seconds.
    if (sending && waiting()[0]?.held) sending.abort();
    setTimeout(flush);
  });
  show();
  flush();

  return { add, waiting, stalled, onReply: (listener) => listeners.push(listener) };
})();
