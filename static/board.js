// Choosing targets, and the keyboard.
(() => {
  if (!window.htmx) return;

  const dialog = document.getElementById("dialog");
  const heading = document.getElementById("chosen");
  const boxes = () => [...document.querySelectorAll("#cast [name=target]")];

  function showChoice() {
    const names = boxes().filter((box) => box.checked).map((box) => box.dataset.name);
    const text = names.length ? `Hit ${names.join(", ")}` : "Choose who is hit";
    if (heading.textContent !== text) heading.textContent = text;
    document.body.classList.toggle("nobody-chosen", !names.length);
  }

  function clearChoice() {
    [...boxes(), ...document.querySelectorAll("[data-pick]")].forEach((box) => (box.checked = false));
    showChoice();
  }

  document.addEventListener("change", showChoice);
  document.addEventListener("htmx:after:swap", showChoice);
  showChoice();

  // Cleared as the command leaves, so that the next one cannot land on the last target.
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const button = ctx.request.submitter;
    if (!button || button.value.includes("open=1")) return;
    if (dialog.contains(button) || button.closest(".controls")) clearChoice();
  });

  function moveFocus(by) {
    const all = boxes();
    const at = all.indexOf(document.activeElement);
    const next = all[at < 0 ? 0 : Math.max(0, Math.min(all.length - 1, at + by))];
    next?.focus();
    next?.parentElement.scrollIntoView({ block: "nearest" });
  }

  const KEYS = {
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    Escape: clearChoice,
    q: () => document.querySelector("#questions .answers button")?.focus(),
    "?": () => document.getElementById("keys").showModal(),
  };

  dialog.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-lists-keys]")) return;
    dialog.close();
    KEYS["?"]();
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    if (document.querySelector("dialog[open]") || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    // Where a weapon is picked before its amount, a digit does the one and then the other.
    const key = CSS.escape(event.key);
    const pick = !document.querySelector("[data-pick]:checked") && document.querySelector(`[data-pick="${key}"]`);
    const button = pick || document.querySelector(`[data-key="${key}"]`);
    if (!button && !KEYS[event.key]) return;
    event.preventDefault();
    if (!button) KEYS[event.key]();
    else if (!event.repeat) button.click();
  });

  let answering = false;
  document.getElementById("stream").addEventListener("htmx:after:swap", () => {
    if (answering && document.activeElement === document.body) KEYS.q();
  });

  // The stylesheet stops taps on what has just appeared. This stops Enter and Space too.
  document.addEventListener(
    "click",
    (event) => {
      if (event.target.closest("#questions [data-arming]")) event.preventDefault();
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
