// Where play stands once the taps that are waiting have gone.
window.ahead = (() => {
  const tapForm = document.getElementById("tap");

  const heldUp = () => outbox.waiting().filter((tap) => tap.held).map((tap) => new URLSearchParams(tap.body));

  // The round that the page shows now, moved on by any "Next round" that is still waiting.
  function stampRound(fields) {
    const shown = new FormData(tapForm || undefined);
    if (!shown.has("round") || shown.get("scene") !== fields.get("scene")) return;
    let [fight, round] = [Number(shown.get("fight")), Number(shown.get("round"))];
    for (const earlier of heldUp()) {
      const current = ["scene", "fight", "round"].map((name) => earlier.get(name)).join();
      if (current !== [fields.get("scene"), fight, round].join()) continue;
      if (earlier.get("action") === "next_round") round += 1;
      if (earlier.get("action") === "start_fight") [fight, round] = [fight + 1, 1];
    }
    fields.set("fight", fight);
    fields.set("round", round);
  }

  // Likewise the turn, moved on by each "Done" that is still waiting.
  function stampTurn(fields) {
    if (fields.get("action") !== "end_turn") return;
    const passed = heldUp().map((earlier) => earlier.get("slot"));
    const slots = [".up", ".due"].flatMap((kind) => [...document.querySelectorAll(`#order > ${kind}`)]);
    const next = slots.find((slot) => !passed.includes(slot.dataset.slot));
    if (next) fields.set("slot", next.dataset.slot);
  }

  function stamp(fields) {
    stampRound(fields);
    stampTurn(fields);
  }

  return { stamp };
})();
