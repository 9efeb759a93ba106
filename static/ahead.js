// Where play will stand once the waiting taps have gone. It only walks the orders that the server
// sent, and each Done names its turn, so it ends that one even if the guess was wrong.
window.ahead = (() => {
  const parts = ["moment", "order", "turn-buttons"];
  const byId = (id) => document.getElementById(id);
  if (!window.outbox) return null;

  const scene = byId("tap").elements.scene.value;
  // The server's own drawing of each part, kept aside while a guess stands in its place.
  let drawn = null;
  let shown = "";

  const asDrawn = (id) => drawn?.[id] || byId(id);
  const named = (place, slot) => [...place.children].find((chip) => chip.dataset.slot === slot);
  const slots = (place, kind) => [...place.querySelectorAll(`li.${kind}`)].map((chip) => chip.dataset.slot);

  // With no chips, nobody knows whose turn it is: dice or typed places will decide.
  const lineUp = (chips) => ({
    chips,
    due: chips ? [...slots(chips, "up"), ...slots(chips, "due")] : [],
    acted: chips ? slots(chips, "acted") : [],
    // Where the round stood before each waiting tap that passed the turn.
    earlier: [],
  });
  const passing = ({ due, acted, earlier }, now) => ({ ...now, earlier: now.due[0] === due[0] ? earlier : [...earlier, { due, acted }] });
  // By the name of its box in Places.
  const typedOn = (chips) =>
    Object.fromEntries([...chips.querySelectorAll("[data-typed]")].map(({ dataset }) => [`place_${dataset.slot.split(".")[0]}`, dataset.typed]));

  function start() {
    const number = (name) => Number(asDrawn("moment").querySelector(`[name=${name}]`).value);
    const fighting = Boolean(asDrawn("moment").querySelector("#end-fight"));
    const [turns, next] = [byId("buttons-ahead")?.hasAttribute("data-turns"), byId("order-ahead")?.content];
    return { fight: number("fight"), round: number("round"), fighting, turns, next, typed: typedOn(asDrawn("order")), ...lineUp(asDrawn("order")) };
  }

  // Each returns what changes, or nothing if the tap does not fit: it has applied, or will be refused.
  const UNKNOWN = { next: null, ...lineUp(null) };
  const MOVES = {
    next_round: (at) => ({ round: at.round + 1, ...lineUp(at.fighting ? at.next : null) }),
    start_fight: (at) => !at.fighting && { fight: at.fight + 1, round: 1, fighting: true, ...lineUp(at.next) },
    end_fight: (at) => at.fighting && { fighting: false, typed: {}, ...UNKNOWN },
    end_turn: (at, { slot }) =>
      at.due.includes(slot) && passing(at, { due: at.due.filter((each) => each !== slot), acted: [...at.acted, slot] }),
    turn_back({ due, acted, earlier }, { slot }) {
      if (slot !== (due[0] || "")) return null;
      if (earlier.length) return { ...earlier[earlier.length - 1], earlier: earlier.slice(0, -1) };
      return acted.length && { due: [acted[acted.length - 1], ...due], acted: acted.slice(0, -1) };
    },
    move_turn(at, { slot, after }) {
      const [due, acted] = [at.due, at.acted].map((list) => list.filter((each) => each !== slot));
      due.splice(due.indexOf(after) + 1, 0, slot);
      return at.chips && named(at.chips, slot) && passing(at, { due, acted });
    },
    places(at, sent) {
      const edited = Object.entries(sent).filter(([name, place]) => name.startsWith("place_") && place !== sent[`initial-${name}`]);
      return { typed: { ...at.typed, ...Object.fromEntries(edited) }, ...UNKNOWN };
    },
    turns_on: (at) => !at.turns && { turns: true, ...UNKNOWN },
    turns_off: (at) => at.turns && { turns: false, ...UNKNOWN },
  };

  function walk(taps) {
    let at = start();
    for (const tap of taps) {
      const fields = new URLSearchParams(tap.body);
      const seen = ["scene", "fight", "round"].map((name) => fields.get(name)).join();
      const move = seen === [scene, at.fight, at.round].join() && MOVES[fields.get("action")];
      const change = move && move(at, Object.fromEntries(fields));
      if (change) at = { ...at, ...change, guessed: true };
    }
    return at;
  }

  // A prompt answer needs no guess.
  const guess = () => walk(outbox.undrawn().some(outbox.isSlow) ? outbox.undrawn() : []);

  // A tap that moves play on is for the round that she sees, so that pressing it twice moves it once.
  function stamp(fields) {
    if (fields.get("scene") !== scene) return;
    const { fight, round } = fields.get("action") in MOVES ? guess() : walk(outbox.undrawn());
    fields.set("fight", fight);
    fields.set("round", round);
  }

  const spare = (kind) => byId("buttons-ahead").content.querySelector(`[data-for=${kind}] > *`).cloneNode(true);
  const small = (text) => Object.assign(document.createElement("small"), { textContent: text });

  function aim(button, slot) {
    button.value = button.value.replace(/slot=.*/, `slot=${slot}`);
    return button;
  }

  function moment({ fight, round, fighting, chips, due: [up] }) {
    const made = spare(!fighting ? "calm" : up ? "turn" : chips?.children.length ? "over" : "fight");
    made.classList.add("guessed");
    made.querySelector("[name=fight]").value = fight;
    made.querySelector("[name=round]").value = round;
    made.querySelector(".round").replaceChildren(`${byId("buttons-ahead").dataset.word} ${round} `, small("waiting"));
    if (up) aim(made.querySelector("#done-ahead"), up).id = `done-${up.replace(".", "")}`;
    return [made];
  }

  function order({ fighting, turns, chips, due, acted }) {
    if (!fighting || !turns) return [];
    if (!chips?.children.length) {
      return [Object.assign(document.createElement("li"), { className: "unknown", textContent: "The order comes with the signal." })];
    }
    const made = [...chips.children].map((chip) => chip.cloneNode(true));
    for (const chip of made.filter(({ dataset }) => [...due, ...acted].includes(dataset.slot))) {
      const place = due.indexOf(chip.dataset.slot);
      const standing = place < 0 ? "acted" : place ? "due" : "up";
      if (!chip.classList.contains(standing) || !place) {
        chip.querySelector("small").replaceWith(small({ acted: "✓ waiting", due: "to come", up: "up, waiting" }[standing]));
      }
      chip.classList.remove("up", "due", "acted", "passed");
      chip.classList.add(standing, "guessed");
      chip.setAttribute("aria-current", place ? "false" : "step");
    }
    // Those still to act fill the same places, in the order in which they will.
    const coming = due.map((slot) => named({ children: made }, slot));
    return made.map((chip) => (due.includes(chip.dataset.slot) ? coming.shift() : chip));
  }

  function turnButtons({ chips, earlier, due: [up = ""] }) {
    if (!chips?.children.length) return [];
    const made = spare("back");
    const back = aim(made.querySelector("[value*=turn_back]"), up);
    // Someone may have come in ahead, so it names the turn that it returns wherever that is known.
    if (earlier.length) back.value += `&to=${earlier[earlier.length - 1].due[0] || ""}`;
    return [...made.children];
  }

  function putBack() {
    if (drawn) parts.forEach((id) => byId(id).replaceChildren(...drawn[id].childNodes));
    [drawn, shown] = [null, ""];
  }

  // As after a live update, a button that has only just appeared ignores taps for a moment.
  const offered = () => [...byId("moment").querySelectorAll("[data-arms]")];
  const arm = (before) => offered().filter(({ id }) => !before.some((old) => old.id === id)).forEach(presses.arm);

  function show() {
    const at = guess();
    const state = at.guessed ? JSON.stringify([at.fight, at.round, at.fighting, at.turns, at.due, at.acted]) : "";
    if (state === shown) return;
    const before = offered();
    const guessed = at.guessed && [moment(at), order(at), turnButtons(at)];
    putBack();
    if (guessed) {
      drawn = Object.fromEntries(parts.map((id) => [id, new DocumentFragment()]));
      parts.forEach((id, index) => {
        drawn[id].append(...byId(id).childNodes);
        byId(id).append(...guessed[index]);
      });
    }
    shown = state;
    arm(before);
    // Whatever follows the order after a live update follows a guess too.
    htmx.trigger(byId("order"), "htmx:after:swap");
  }

  // The stream sends only what differs from its own last drawing, so that must be there to take it.
  byId("stream").addEventListener("htmx:sse:before:message", ({ detail }) => detail.message.event || putBack());
  byId("stream").addEventListener("htmx:after:swap", show);
  document.addEventListener("scarbook:outbox", show);
  show();

  const typed = (box) => walk(outbox.undrawn()).typed[box] || "";

  return { stamp, typed, guessing: () => Boolean(drawn) };
})();
