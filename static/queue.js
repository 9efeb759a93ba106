// Showing the taps that wait: each where its result will appear, and all of them in one line.
(() => {
  if (!window.outbox) return;

  const line = document.getElementById("outbox");
  const byId = (id) => document.getElementById(id);
  const counted = (count) => `${count} tap${count === 1 ? "" : "s"}`;

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), className && { className });
    made.append(...children.filter(Boolean));
    return made;
  }

  function button(label, name, act) {
    const made = Object.assign(element("button", "link", label), { type: "button", onclick: act });
    if (name) made.setAttribute("aria-label", `${label}: ${name}`);
    return made;
  }

  // Tags

  // Each of her rows or her own track, and whatever the tap has answered.
  function placesOf(tap) {
    const fields = new URLSearchParams(tap.body);
    const [action, targets] = [fields.get("action"), fields.getAll("target")];
    const own = byId("tap")?.querySelector("[name=target]")?.value;
    if (action === "end_own_turn") {
      const now = fields.get("slot") === byId("turn-now")?.dataset.up && fields.get("round") === byId("tap").elements.round?.value;
      return { rows: [], asked: now && targets[0] === own && byId("turn-now") };
    }
    const asked = [
      `ask-${targets[0]}-${fields.get("question")?.replace(/:/g, "-")}`,
      `wait-${fields.get("request")}`,
      { roll_everything: "ask-rolls", run_clock: "ask-gap", make_up_gap: "ask-gap" }[action],
    ];
    return {
      rows: targets.map((uuid) => (uuid === own ? byId("standing") : byId(`pick-${uuid}`)?.parentElement)),
      asked: asked.map(byId).find(Boolean),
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

  // It reaches left only as far as a name, a headline or a track that is level with it.
  function fits(made, words, tall) {
    made.classList.toggle("tall", tall);
    made.replaceChildren(...words.flatMap((each) => [" ", element("span", "", each)]).slice(1));
    const { top, bottom, right } = made.getBoundingClientRect();
    const edges = [...made.parentElement.querySelectorAll(".who b, .track, .headline")].map((kept) => {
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
    const made = place.appendChild(element("span", taps.some(outbox.isSetAside) ? "pending refused" : "pending"));
    made.setAttribute("role", "img");
    made.setAttribute("aria-label", name);
    made.style.setProperty("--pools", `${place.querySelector(".cast-pools")?.offsetWidth || 0}px`);
    if (fits(made, phrases(taps, taps.length), false)) return made;
    let most = Math.min(taps.length, 6);
    while (!fits(made, phrases(taps, most), most > 0) && most) most--;
    return made;
  }

  function showTags() {
    const tagged = new Map();
    const add = (place, tap) => place && tagged.set(place, [...(tagged.get(place) || []), tap]);
    const answered = new Set();
    for (const tap of [...outbox.setAside(), ...outbox.undrawn()]) {
      const { rows, asked } = placesOf(tap);
      rows.forEach((row) => add(row, tap));
      if (!asked || outbox.isSetAside(tap)) continue;
      const buttons = asked.querySelector(".answers") || asked;
      answered.add(buttons);
      add(buttons, tap);
    }
    for (const each of [...document.querySelectorAll(".answered"), ...answered]) each.classList.toggle("answered", answered.has(each));
    removeTags([...tagged].map(([place, taps]) => tag(place, taps)));
  }

  function removeTags(kept = []) {
    document.querySelectorAll(".pending").forEach((old) => kept.includes(old) || old.remove());
  }

  // The line

  function item(tap) {
    const canceller = button("Cancel", tap.label, () => outbox.cancel(tap));
    if (fate(tap) === "waiting") return element("li", "", element("span", "", tap.label), canceller);
    const said = (lead, why) => element("span", "", element("b", "", lead), `${tap.label}. ${why}`);
    if (!tap.refused) return element("li", "", said("Not confirmed: ", "The server failed on it."), canceller);
    const reply = new DOMParser().parseFromString(tap.refused, "text/html");
    return element(
      "li",
      "",
      said("Not applied: ", reply.querySelector(".error")?.textContent || "It needs another look."),
      reply.querySelector("form") && button("Open", tap.label, () => outbox.reopen(tap)),
      button("OK", tap.label, () => outbox.dismiss(tap.key)),
    );
  }

  function advice() {
    const trouble = outbox.trouble();
    const going = trouble ? `${trouble} Taps are kept, and will be tried again.` : "They go in order when the signal is back.";
    return document.documentElement.classList.contains("kept") ? going : `${going} Don’t reload.`;
  }

  const summary = element("summary");
  const list = element("div", "queue");
  const fold = element("details", "", summary, list);
  const undoLast = () => outbox.cancel(outbox.waiting().pop());
  line.replaceChildren(fold);
  // Only the count is read out as it changes.
  line.removeAttribute("aria-live");
  summary.setAttribute("aria-live", "polite");
  (byId("queue-place") || document.querySelector(".dock") || document.querySelector("main"))?.prepend(line);

  let shown = "";
  function showLine() {
    const held = outbox.stalled() ? outbox.waiting() : [];
    const [aside, others] = [outbox.setAside(), outbox.others()];
    const state = JSON.stringify([[held, aside].map((taps) => taps.map((tap) => tap.key)), others, advice()]);
    if (state === shown) return;
    shown = state;

    const refused = aside.filter((tap) => tap.refused);
    const failed = aside.length - refused.length;
    const counts = [
      held.length && `${counted(held.length)} not sent yet`,
      refused.length && element("b", "", `${refused.length} not applied`),
      failed && element("b", "", `${failed} not confirmed`),
      // With a signal and still not going, she has something to do about it.
      held.length && outbox.trouble() && element("b", "", outbox.trouble()),
      others && `${counted(others)} from another sheet or sign-in`,
    ].filter(Boolean);
    summary.replaceChildren(...counts.flatMap((count) => [" · ", count]).slice(1));
    list.replaceChildren(
      ...[
        held.length && element("p", "", advice()),
        others && element("p", "", "Those from another sheet or sign-in go once that is open again."),
        refused.length > 1 && button(`Dismiss all ${refused.length}`, "", () => outbox.dismiss(...refused.map((tap) => tap.key))),
        element("ul", "", ...[...aside, ...held].map(item)),
      ].filter(Boolean),
    );
    fold.nextSibling?.remove();
    if (held.length) fold.after(Object.assign(button("Undo", "", undoLast), { title: held[held.length - 1].label }));
    else if (failed) fold.after(button("Try again", "", outbox.retry));
    line.hidden = !counts.length;
    fold.open &&= !line.hidden;
    document.body.classList.toggle("taps-wait", held.length > 0);
  }

  // Her last tap is still here, so the key for Undo means that, and not the last entry that was saved.
  document.addEventListener(
    "click",
    (event) => {
      if (!event.target.closest("[value^='action=undo&']") || !outbox.stalled()) return;
      event.preventDefault();
      undoLast();
    },
    true,
  );

  function show() {
    showLine();
    showTags();
  }
  document.addEventListener("scarbook:outbox", show);
  fold.addEventListener("toggle", showLine);
  window.addEventListener("resize", () => (removeTags(), showTags()));
  // A live update morphs the tags away, and it may bring the row that one belongs on.
  document.addEventListener("htmx:after:swap", showTags);
  show();
})();
