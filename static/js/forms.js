// Small conveniences that any page can ask for, by `data-` attributes.

import { all, element, find, get, hasModifier, targetIn } from "./dom.js";

export function enhanceForms() {
  document.addEventListener("click", pressTool);
  document.addEventListener("keydown", pressByKey);
  for (const change of ["input", "change", "htmx:after:swap"]) {
    document.addEventListener(change, showWhatMatters);
  }
  guardLeaving();
  showWhatMatters();
  offerLocalZone();
}

export function showWhatMatters() {
  for (const search of /** @type {HTMLInputElement[]} */ (all("[data-filters]"))) {
    for (const row of all(search.dataset.filters ?? "")) {
      row.hidden = !plain(row.textContent).includes(plain(search.value));
      if (search.value && !row.hidden) row.closest("details")?.setAttribute("open", "");
    }
  }
  for (const input of /** @type {HTMLInputElement[]} */ (
    all("[data-only-for]:not([type=hidden])")
  )) {
    const [name, ...values] = (input.dataset.onlyFor ?? "").split("=");
    const deciding = /** @type {HTMLInputElement} */ (input.form?.elements.namedItem(name));
    const matters = values.includes(deciding.value) || input.hasAttribute("aria-invalid");
    input.closest(".field")?.toggleAttribute("hidden", !matters);
  }
  // Another field's name, and this one's label for each of its values.
  for (const input of /** @type {HTMLInputElement[]} */ (all("input[data-labels]"))) {
    const [name, labels] = JSON.parse(input.dataset.labels ?? "");
    const deciding = /** @type {HTMLInputElement} */ (input.form?.elements.namedItem(name));
    for (const label of input.labels ?? []) label.textContent = labels[deciding.value];
  }
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {MouseEvent} event */
function pressTool(event) {
  const tool = targetIn(
    event,
    "[data-theme-switch], [data-print], [data-copies], [data-ticks], [data-types]",
  );
  if (!tool) return;
  const { copies, ticks, types, into } = tool.dataset;
  if (copies) {
    // navigator.clipboard needs HTTPS.
    getSelection()?.selectAllChildren(get(copies));
    if (document.execCommand("copy")) tool.textContent = "Copied";
  } else if (ticks) {
    const boxes = /** @type {HTMLInputElement[]} */ (all(ticks)).filter((box) => box.offsetParent);
    const allTicked = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !allTicked;
  } else if (types && into) {
    typeInto(/** @type {HTMLInputElement} */ (get(into)), types);
  } else if ("print" in tool.dataset) {
    print();
  } else {
    const theme = document.documentElement.classList.toggle("light") ? "light" : "dark";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
  }
}

/**
 * A box of one line holds one name, and a larger one several.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} name
 */
function typeInto(box, name) {
  const kept = box.matches("textarea") ? box.value.replace(/[\s,;]+$/, "") : "";
  if (kept.split(/[,;\n]/).some((each) => plain(each) === plain(name))) return;
  box.value = [kept, name].filter(Boolean).join(", ");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * A key that is held down must not go on to approve what has not been read.
 * @param {KeyboardEvent} event
 */
function pressByKey(event) {
  if (event.repeat || hasModifier(event) || targetIn(event, "input, textarea, select, dialog"))
    return;
  all("[data-page-key]")
    .find((each) => each.dataset.pageKey === event.key)
    ?.click();
}

/** A page may have several forms. Sending one, or following a link, would drop what was typed in another. */
function guardLeaving() {
  /** @type {HTMLElement | null} */
  let unsaved = null;
  document.addEventListener("input", (event) => {
    unsaved = targetIn(event, "[data-unsaved]") ?? unsaved;
  });
  document.addEventListener("click", (event) => {
    const leaves = targetIn(event, "a[href]:not([data-opens-dialog])");
    if (unsaved && leaves && !confirm(unsaved.dataset.unsaved)) event.preventDefault();
  });
  document.addEventListener("submit", (event) => {
    const form = targetIn(event, "form:not([data-sends])");
    if (!form || event.defaultPrevented) return;
    const question = form.dataset.confirm || (form !== unsaved && unsaved?.dataset.unsaved);
    if (question && !confirm(question)) return event.preventDefault();
    if (form.dataset.busy) showBusy(form.dataset.busy);
    // This page may itself answer a POST. Going back to it must not ask to send that again.
    history.replaceState(null, "");
  });
}

/** @param {string} doing */
function showBusy(doing) {
  const [seconds, started] = [element("span"), Date.now()];
  setInterval(() => {
    seconds.textContent = ` ${Math.round((Date.now() - started) / 1000)} s`;
  }, 1000);
  get("#toast").replaceChildren(
    element("p", { className: "notice" }, doing, " ", element("progress"), seconds),
  );
}

function offerLocalZone() {
  const zones = /** @type {HTMLSelectElement | null} */ (find("[data-local-zone]"));
  if (zones?.value !== "UTC") return;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ([...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
}
