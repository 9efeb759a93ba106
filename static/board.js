// Choosing targets, and the keyboard.
(() => {
  if (!window.htmx) return;

  const dialog = document.getElementById("dialog");
  const heading = document.getElementById("chosen");
  const credit = document.getElementById("credit");
  const creditAhead = document.getElementById("credit-ahead");
  const order = document.getElementById("order");
  const boxes = () => [...document.querySelectorAll("#cast [name=target]")];

  const chosen = () => boxes().filter((box) => box.checked);

  // Whoever's turn it is, unless she is among those hit or the credit has been taken off.
  function attacker(names) {
    const uuid = new FormData(document.getElementById("tap")).get("attacker");
    const named = document.getElementById(`pick-${uuid}`)?.dataset.name;
    return !names.includes(named) && !document.querySelector("[name=uncredited]:checked") && named;
  }

  // While a tap that moves the turn is held up, the credit follows the strip and not the server.
  function offerCredit() {
    const guessing = ahead.guessing();
    const up = (guessing && order.querySelector(".up")?.dataset.rows.split(" ")) || [];
    const choice = creditAhead.querySelector("select");
    if (up.join() !== [...choice.options].map(({ value }) => value).join()) {
      choice.replaceChildren(...up.map((uuid) => new Option(document.getElementById(`pick-${uuid}`)?.dataset.name, uuid)));
    }
    [credit.hidden, creditAhead.hidden, choice.hidden] = [guessing, !up.length, up.length < 2];
    credit.querySelectorAll("[name=attacker]").forEach((input) => (input.disabled = guessing));
  }

  function showChoice() {
    offerCredit();
    const names = chosen().map((box) => box.dataset.name);
    const by = attacker(names);
    const hits = by ? `${by} hits` : "Hit";
    const text = names.length ? `${hits} ${names.join(", ")}` : by ? `${hits} whom?` : "Choose who is hit";
    if (heading.textContent !== text) heading.textContent = text;
    document.body.classList.toggle("nobody-chosen", !names.length);
    showGlance();
    document.dispatchEvent(new Event("scarbook:choice"));
  }

  const glance = document.getElementById("glance");
  let glanced;
  async function showGlance() {
    const pair = chosen().length === 2 ? chosen() : [];
    const rows = pair.map((box) => box.parentElement.textContent).join();
    if (rows === glanced) return;
    glanced = rows;
    glance.replaceChildren();
    if (!rows) return;
    const query = new URLSearchParams(pair.map((box) => ["target", box.value]));
    const reply = await fetch(`${glance.dataset.url}?${query}`).catch(() => {});
    const html = reply?.ok && !reply.redirected ? await reply.text() : "";
    if (rows === glanced) glance.innerHTML = html.trim();
  }

  let wasUp;
  function showTurn() {
    const up = document.querySelector("#order .up");
    const rows = up?.dataset.rows.split(" ") || [];
    boxes().forEach((box) => box.parentElement.classList.toggle("up", rows.includes(box.value)));
    // Latecomers can push her along the strip. Otherwise it stays where it was scrolled to.
    const isUp = up && `${up.id} ${up.offsetLeft} ${order.clientWidth}`;
    if (up && isUp !== wasUp) order.scrollLeft = up.offsetLeft - order.clientWidth / 5;
    wasUp = isUp;
    document.dispatchEvent(new Event("scarbook:turn"));
  }
  document.addEventListener("htmx:after:swap", showTurn);
  window.addEventListener("resize", showTurn);
  // It has no room for a scrollbar, and a mouse's wheel only goes up and down.
  order.addEventListener("wheel", ({ deltaY }) => (order.scrollLeft += deltaY), { passive: true });
  showTurn();

  function clearChoice() {
    [...boxes(), ...document.querySelectorAll("[data-pick], [name=uncredited]")].forEach((box) => (box.checked = false));
    showChoice();
  }

  document.getElementById("let-go").addEventListener("click", clearChoice);
  document.addEventListener("change", showChoice);
  document.addEventListener("scarbook:outbox", showChoice);
  document.addEventListener("htmx:after:swap", showChoice);
  showChoice();

  // Cleared as the command leaves, so that the next one cannot land on the last target.
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const button = ctx.request.submitter;
    if (!button || button.value.includes("open=1")) return;
    if (dialog.contains(button) || button.closest(".controls")) clearChoice();
  });

  function moveFocus(by) {
    const top = (box) => box.parentElement.offsetTop;
    const all = boxes().filter((box) => box.parentElement.offsetParent).sort((a, b) => top(a) - top(b));
    const at = all.indexOf(document.activeElement);
    const next = all[at < 0 ? 0 : Math.max(0, Math.min(all.length - 1, at + by))];
    next?.focus();
    next?.parentElement.scrollIntoView({ block: "nearest" });
  }

  const KEYS = {
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    Escape: clearChoice,
    q: () => document.querySelector("#questions .answers:not(.answered) button")?.focus(),
    "?": () => document.getElementById("keys").showModal(),
  };

  document.addEventListener("click", ({ target }) => {
    const opens = target.closest("[data-opens]")?.dataset.opens;
    if (!opens) return;
    dialog.close();
    document.getElementById(opens).showModal();
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    if (document.querySelector("dialog[open]") || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    // Where a weapon is picked before its amount, a digit does the one and then the other.
    const key = CSS.escape(event.key);
    const pick = !document.querySelector("[data-pick]:checked") && document.querySelector(`[data-pick="${key}"]`);
    const button = pick || document.querySelector(`[data-key~="${key}"]`);
    if (!button && !KEYS[event.key]) return;
    event.preventDefault();
    if (!button) KEYS[event.key]();
    else if (!event.repeat) button.click();
  });

  // The urgent come first, so one could arrive above what she has scrolled to.
  let urgent = [];
  document.getElementById("stream").addEventListener("htmx:after:swap", () => {
    const now = [...document.querySelectorAll("#questions > .urgent")].map(({ id }) => id);
    if (now.some((id) => !urgent.includes(id))) document.getElementById("questions").parentElement.scrollTop = 0;
    urgent = now;
  });

  let answering = false;
  document.getElementById("stream").addEventListener("htmx:after:swap", () => {
    if (answering && document.activeElement === document.body) KEYS.q();
  });

  // The stylesheet stops taps on what has just appeared. This stops Enter and Space too.
  document.addEventListener(
    "click",
    (event) => {
      if (event.target.closest("#questions [data-arming], #round-over[data-arming]")) event.preventDefault();
      if (event.target.closest(".amounts button") && !document.querySelector("[data-pick]:checked")) {
        event.preventDefault();
        heading.textContent = "Pick a weapon first";
      }
      // A click from the keyboard has no count.
      answering = event.detail === 0 && Boolean(event.target.closest("#questions"));
    },
    true,
  );
})();
