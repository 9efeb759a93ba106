// Small conveniences for any page. It runs before the first paint, so that the theme never flashes.
(() => {
  const root = document.documentElement;
  root.classList.add("scripted");
  root.classList.toggle("light", /(^|; )theme=light/.test(document.cookie));

  const shown = (element) => element.offsetParent !== null;

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-theme-switch]")) {
      const theme = root.classList.toggle("light") ? "light" : "dark";
      document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
    }
    if (target.closest("[data-print]")) window.print();
    const copier = target.closest("[data-copies]");
    if (copier) {
      // navigator.clipboard needs HTTPS.
      getSelection().selectAllChildren(document.querySelector(copier.dataset.copies));
      if (document.execCommand("copy")) copier.textContent = "Copied";
    }
    const ticker = target.closest("[data-ticks]");
    if (ticker) {
      const boxes = [...document.querySelectorAll(ticker.dataset.ticks)].filter(shown);
      const all = boxes.every((box) => box.checked);
      boxes.forEach((box) => (box.checked = !all));
    }
  });

  // A page may have several forms, and sending one, or following a link, would drop what was typed in another.
  let unsaved;
  document.addEventListener("input", ({ target }) => (unsaved = target.closest("[data-unsaved]") || unsaved));

  document.addEventListener("click", (event) => {
    if (unsaved && event.target.closest("a[href]:not([hx-get])") && !confirm(unsaved.dataset.unsaved)) event.preventDefault();
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const leaves = form !== unsaved && !form.hasAttribute("hx-post");
    const question = form.dataset.confirm || (leaves && unsaved?.dataset.unsaved);
    if (question && !confirm(question)) event.preventDefault();
    if (event.defaultPrevented) return;
    if (form.dataset.busy) showBusy(form.dataset.busy);
    // This page may itself answer a POST. Going back to it must not ask to send that again.
    history.replaceState(null, "");
  });

  function showBusy(doing) {
    const notice = Object.assign(document.createElement("p"), { className: "notice" });
    const seconds = document.createElement("span");
    const started = Date.now();
    notice.append(doing, " ", document.createElement("progress"), seconds);
    setInterval(() => (seconds.textContent = ` ${Math.round((Date.now() - started) / 1000)} s`), 1000);
    document.getElementById("toast").replaceChildren(notice);
  }

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
  function filterRows() {
    for (const search of document.querySelectorAll("[data-filters]")) {
      for (const row of document.querySelectorAll(search.dataset.filters)) {
        row.hidden = !plain(row.textContent).includes(plain(search.value));
      }
    }
  }
  document.addEventListener("input", filterRows);
  document.addEventListener("htmx:after:swap", filterRows);

  // A key that is held down must not go on to approve what she has not read.
  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
    [...document.querySelectorAll("[data-page-key]")].find((each) => each.dataset.pageKey === event.key)?.click();
  });

  function showFieldsThatMatter() {
    for (const input of document.querySelectorAll("[data-only-for]:not([type=hidden])")) {
      const [name, ...values] = input.dataset.onlyFor.split("=");
      input.closest(".field").hidden = !values.includes(input.form.elements[name].value);
    }
  }
  document.addEventListener("change", showFieldsThatMatter);
  document.addEventListener("htmx:after:swap", showFieldsThatMatter);

  document.addEventListener("DOMContentLoaded", () => {
    showFieldsThatMatter();
    const zones = document.querySelector("[data-local-zone]");
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (zones && zones.value === "UTC" && [...zones.options].some((each) => each.value === zone)) {
      zones.value = zone;
    }
  });
})();
