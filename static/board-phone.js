// The board on a phone: which question shows, all of them over the cast, and keeping rows in sight.
(() => {
  if (!window.htmx) return;

  // A turn that moves this soon after her own press is hers to follow.
  const OWN_PRESS_MS = 2000;
  const phone = matchMedia("screen and (max-width: 899px)");
  const cast = document.querySelector(".cast");
  const questions = document.getElementById("questions");
  const opener = document.getElementById("all-questions");
  const particulars = document.getElementById("particulars");

  let touched = {};
  document.addEventListener("pointerdown", ({ target }) => {
    touched = { at: Date.now(), turns: target.closest("#moment, #turning"), answer: questions.contains(target) };
  });

  function openAll(open) {
    document.body.classList.toggle("all-questions", open);
    opener.setAttribute("aria-expanded", open);
    document.getElementById("feed").scrollTop = 0;
  }
  opener.addEventListener("click", () => openAll(!document.body.classList.contains("all-questions")));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && openAll(false));

  // The newest shows, so that one answer leads to the next. An urgent one keeps its place.
  let newestFirst = [];
  let answeredAhead = [];
  function showForemost() {
    const open = [...questions.children].filter(({ id }) => !answeredAhead.includes(id));
    const all = open.length ? open : [...questions.children];
    const fresh = all.filter(({ id }) => !newestFirst.includes(id));
    const older = newestFirst.map((id) => all.find((question) => question.id === id)).filter(Boolean);
    const shown = older.find(({ id }) => id === newestFirst[0]);
    const urgent = (question) => question?.classList.contains("urgent");
    const foremost = (urgent(shown) && shown) || fresh[0] || shown || older.find(urgent) || older[0];
    for (const question of questions.children) question.classList.toggle("foremost", question === foremost);
    if (newestFirst.length && !foremost && touched.answer) openAll(false);
    newestFirst = foremost ? [...new Set([foremost, ...fresh, ...older])].map(({ id }) => id) : [];
  }
  // Captured, so that a question which comes forward is armed like any that has moved.
  document.addEventListener("htmx:after:swap", showForemost, true);
  showForemost();

  // With no signal, a question that she has answered gives way to one that she has not.
  document.addEventListener("scarbook:outbox", () => {
    const held = outbox.stalled() ? [...questions.querySelectorAll(".answered")] : [];
    answeredAhead = held.map((buttons) => buttons.closest("#questions > *").id);
    const before = questions.querySelector(".foremost");
    showForemost();
    const after = questions.querySelector(".foremost");
    if (phone.matches && after !== before) presses.arm(after);
  });

  // What her row has no room for.
  function describe(row) {
    const pools = [...row.querySelectorAll(".pool-name")].map((name) => {
      const left = document.createElement("b");
      left.textContent = name.parentElement.textContent.replace(name.textContent, "").trim();
      return [`${name.textContent}\u00a0`, left];
    });
    const notes = [row.querySelector(".tags")?.title, row.querySelector(".who small")?.textContent];
    return [...pools, ...notes.filter(Boolean)].flatMap((part) => [" · ", part].flat()).slice(1);
  }

  // The weapons may rise over the row just chosen. It is lifted clear, and put back when they fall,
  // unless she has scrolled since.
  let lift = null;
  let wereChosen = [];
  cast.addEventListener("scroll", () => {
    if (lift && wereChosen.length && Math.abs(cast.scrollTop - lift.to) > 1) lift = null;
  });
  function followChoice() {
    const chosen = [...cast.querySelectorAll("[name=target]:checked")];
    const added = chosen.find(({ id }) => !wereChosen.includes(id));
    wereChosen = chosen.map(({ id }) => id);
    if (!phone.matches) return;
    particulars.replaceChildren(...(chosen.length === 1 ? describe(chosen[0].parentElement) : []));
    if (added) {
      openAll(false);
      const from = lift?.from ?? cast.scrollTop;
      added.parentElement.scrollIntoView({ block: "nearest" });
      lift = { from, to: cast.scrollTop };
    } else if (lift && !chosen.length) {
      cast.scrollTop = lift.from;
      lift = null;
    }
  }
  document.addEventListener("scarbook:choice", followChoice);
  followChoice();

  // Rows move only for her own press: someone else's Done could take one from under her finger.
  let wasUp = cast.querySelector(".up");
  function followTurn() {
    const up = cast.querySelector(".up");
    const hers = touched.turns && Date.now() - touched.at < OWN_PRESS_MS;
    if (phone.matches && hers && up !== wasUp && !wereChosen.length) up?.scrollIntoView({ block: "nearest" });
    wasUp = up;
  }
  document.addEventListener("scarbook:turn", followTurn);
})();
