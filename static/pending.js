// Showing each tap that waits where its result will appear: on a row, a track or a question.
(() => {
  if (!window.outbox) return;

  const byId = (id) => document.getElementById(id);
  const span = (properties) => Object.assign(document.createElement("span"), properties);

  // Each of her rows or her own track, and whatever the tap has answered.
  function placesOf(tap) {
    const fields = new URLSearchParams(tap.body);
    const [action, targets] = [fields.get("action"), fields.getAll("target")];
    const own = byId("tap")?.querySelector("[name=target]")?.value;
    if (action === "end_own_turn") {
      const now = fields.get("slot") === byId("turn-now")?.dataset.up && fields.get("round") === byId("tap").elements.round?.value;
      return { rows: [], asked: now && targets[0] === own ? [byId("turn-now")] : [] };
    }
    const asked = [
      `ask-${targets[0]}-${fields.get("question")?.replace(/:/g, "-")}`,
      `wait-${fields.get("request")}`,
      action === "roll_everything" && "ask-rolls",
      ["run_clock", "make_up_gap"].includes(action) && `ask-gap-${fields.get("scene")}`,
      action === "here" && `here-${targets[0]}`,
    ];
    const owed = action === "roll_everything" ? document.querySelectorAll("[data-owed]") : [];
    return {
      rows: targets.map((uuid) => (uuid === own ? byId("standing") : byId(`pick-${uuid}`)?.parentElement)),
      asked: [...asked.map(byId).filter(Boolean), ...owed],
    };
  }

  const fate = (tap) => (tap.refused ? "not applied" : tap.saved ? "sent" : outbox.isSetAside(tap) ? "not confirmed" : "waiting");

  // The newest are named, and any that there is no room for are counted.
  function phrases(taps, most) {
    return ["not applied", "not confirmed", "sent", "waiting"].flatMap((word) => {
      const briefs = taps.filter((tap) => fate(tap) === word).map((tap) => tap.brief || tap.label);
      if (!briefs.length) return [];
      if (!most) return `${briefs.length} ${word};`;
      const named = [briefs.length > most && `${briefs.length - most} earlier`, ...briefs.slice(-most)].filter(Boolean);
      return [...named.map((each, at) => `${each}${at < named.length - 1 ? " +" : ","}`), `${word};`];
    }).map((each, at, all) => (at < all.length - 1 ? each : each.slice(0, -1)));
  }

  // It reaches left only as far as a name, a track, or word of harm that is level with it.
  function fits(made, words, tall) {
    made.classList.toggle("tall", tall);
    made.replaceChildren(...words.flatMap((each) => [" ", span({ textContent: each })]).slice(1));
    const { top, bottom, right } = made.getBoundingClientRect();
    const edges = [...made.parentElement.querySelectorAll(".who b, .track, .headline, .state > b:not(.calm), .state .grave")].map((kept) => {
      const inked = new Range();
      inked.selectNodeContents(kept);
      const box = inked.getBoundingClientRect();
      return box.top + 3 < bottom && top < box.bottom - 3 ? Math.min(box.right, kept.getBoundingClientRect().right) : 0;
    });
    made.style.setProperty("--room", `${right - Math.max(0, ...edges) - 4}px`);
    return made.scrollHeight <= made.clientHeight + 1 && made.scrollWidth <= made.clientWidth;
  }

  function tag(place, taps) {
    const name = phrases(taps, taps.length).join(" ");
    const old = place.querySelector(":scope > .pending");
    if (old?.getAttribute("aria-label") === name) return old;
    const made = place.appendChild(span({ className: taps.some(outbox.isSetAside) ? "pending refused" : "pending" }));
    made.setAttribute("role", "img");
    made.setAttribute("aria-label", name);
    made.style.setProperty("--pools", `${place.querySelector(".cast-pools")?.offsetWidth || 0}px`);
    for (let most = Math.min(taps.length, 6); most; most--) {
      if ([false, true].some((tall) => fits(made, phrases(taps, most), tall))) return made;
    }
    fits(made, phrases(taps, 0), false);
    return made;
  }

  function showTags() {
    const tagged = new Map();
    const add = (place, tap) => place && tagged.set(place, [...(tagged.get(place) || []), tap]);
    const answered = new Set();
    for (const tap of [...outbox.setAside(), ...outbox.undrawn()]) {
      const { rows, asked } = placesOf(tap);
      rows.forEach((row) => add(row, tap));
      if (outbox.isSetAside(tap)) continue;
      for (const buttons of asked.map((each) => each.querySelector(".answers") || each)) {
        answered.add(buttons);
        add(buttons, tap);
      }
    }
    for (const each of [...document.querySelectorAll(".answered"), ...answered]) each.classList.toggle("answered", answered.has(each));
    removeTags([...tagged].map(([place, taps]) => tag(place, taps)));
  }

  function removeTags(kept = []) {
    document.querySelectorAll(".pending").forEach((old) => kept.includes(old) || old.remove());
  }

  // Fitting a tag lays the page out, so it is done once, just before that is painted.
  let frame = 0;
  const showSoon = () => (frame ||= requestAnimationFrame(() => ((frame = 0), showTags())));
  document.addEventListener("scarbook:outbox", showSoon);
  window.addEventListener("resize", () => (removeTags(), showTags()));
  // A live update morphs the tags away, and it may bring the row that one belongs on. But one that
  // follows a fresh tap is most likely its result. If not, the outbox soon speaks again.
  const lingers = () => outbox.setAside().length || outbox.undrawn().some(outbox.isSlow);
  document.addEventListener("htmx:after:swap", () => lingers() && showSoon());
  showTags();
})();
