// The line that counts the taps which wait, were refused or were not needed, and opens to list them.
(() => {
  if (!window.outbox) return;

  const line = document.getElementById("outbox");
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

  // The taps on those whom a refused tap would have added. They are told with it, as one outcome.
  const fallenWith = (tap) => (tap.refused ? outbox.behind(tap, outbox.setAside()) : []);

  function item(tap) {
    const canceller = button("Cancel", tap.label, () => outbox.cancel(tap));
    const said = (lead, why) => element("span", "", element("b", "", lead), `${tap.label}. ${why}`);
    if (tap.unneeded) return element("li", "unneeded", said("Not needed: ", tap.unneeded));
    if (!outbox.isSetAside(tap)) return element("li", "", element("span", "", tap.label), canceller);
    if (!tap.refused) return element("li", "", said("Not confirmed: ", "The server failed on it."), canceller);
    const reply = new DOMParser().parseFromString(tap.refused, "text/html");
    const why = reply.querySelector(".error")?.textContent || "It needs another look.";
    const fallen = fallenWith(tap);
    const also = fallen.length ? ` Nor were the taps on them: ${fallen.map(({ label }) => label).join("; ")}.` : "";
    return element(
      "li",
      "",
      said("Not applied: ", why + also),
      reply.querySelector("form") && button("Open", tap.label, () => outbox.reopen(tap)),
      button("OK", tap.label, () => outbox.dismiss(...[tap, ...fallen].map(({ key }) => key))),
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
  (document.getElementById("queue-place") || document.querySelector(".dock") || document.querySelector("main"))?.prepend(line);

  let shown = "";
  function showLine() {
    const held = outbox.stalled() ? outbox.waiting() : [];
    const [aside, unneeded, others] = [outbox.setAside(), outbox.unneeded(), outbox.others()];
    const state = JSON.stringify([[held, aside, unneeded].map((taps) => taps.map((tap) => tap.key)), others, advice()]);
    if (state === shown) return;
    shown = state;

    const refused = aside.filter((tap) => tap.refused);
    const failed = aside.length - refused.length;
    const told = aside.flatMap(fallenWith).map(({ key }) => key);
    const counts = [
      held.length && `${counted(held.length)} not sent yet`,
      refused.length && element("b", "", `${refused.length} not applied`),
      failed && element("b", "", `${failed} not confirmed`),
      unneeded.length && `${counted(unneeded.length)} not needed`,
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
        element("ul", "", ...[...aside, ...held, ...unneeded].filter(({ key }) => !told.includes(key)).map(item)),
      ].filter(Boolean),
    );
    fold.nextSibling?.remove();
    if (held.length) fold.after(Object.assign(button("Undo", "", undoLast), { title: held[held.length - 1].label }));
    else if (failed) fold.after(button("Try again", "", outbox.retry));
    else if (unneeded.length) fold.after(button("OK", "taps not needed", () => outbox.dismiss(...unneeded.map((tap) => tap.key))));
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

  document.addEventListener("scarbook:outbox", showLine);
  fold.addEventListener("toggle", showLine);
  showLine();
})();
