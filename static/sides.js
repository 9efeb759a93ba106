// Choosing a whole side or group of copies, and this screen's own view of the cast.
(() => {
  if (!window.htmx) return;

  const sides = document.getElementById("sides");
  const folded = document.getElementById("folded");
  const rows = (selector) => [...document.querySelectorAll(`#cast > li${selector}`)];

  function chooser(label, members) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = `${label[0].toUpperCase()}${label.slice(1)} (${members.length})`;
    button.addEventListener("click", () => {
      rows("[data-side]").forEach((row) => (row.querySelector("[name=target]").checked = members.includes(row)));
      document.dispatchEvent(new Event("change"));
      sides.close();
    });
    return button;
  }

  function listGroups() {
    const living = rows("[data-side]:not(.dead)");
    const by = (key) =>
      [...new Set(living.map((row) => row.dataset[key]).filter(Boolean))].map((name) =>
        chooser(name, living.filter((row) => row.dataset[key] === name)),
      );
    document.getElementById("groups").replaceChildren(...by("side"), ...by("copy"));
  }
  document.addEventListener("click", ({ target }) => target.closest("[data-opens=sides]") && listGroups());

  function countFolded() {
    const dead = document.body.classList.contains("dead-folded") ? rows(".dead") : [];
    // Nobody can be hit who cannot be seen.
    const stillChosen = dead.map((row) => row.querySelector(":checked")).filter(Boolean);
    stillChosen.forEach((box) => box.click());
    folded.hidden = !dead.length;
    folded.textContent = `${dead.length} dead, folded away`;
  }
  document.addEventListener("htmx:after:swap", countFolded);

  for (const box of sides.querySelectorAll("[data-view]")) {
    const show = () => {
      document.body.classList.toggle(box.dataset.view, box.checked);
      countFolded();
    };
    box.addEventListener("change", show);
    try {
      box.checked = localStorage.getItem(box.dataset.view) === "true";
      box.addEventListener("change", () => localStorage.setItem(box.dataset.view, box.checked));
    } catch {
      // A browser that stores nothing keeps the view until the page is left.
    }
    show();
  }
})();
