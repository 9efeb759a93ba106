// Dialogs fetched ahead, for when there is no signal. larp/taps/offline/placeholders.py leaves the gaps filled here.
window.spares = (() => {
  const tapForm = document.getElementById("tap");
  if (!window.outbox || !tapForm) return null;

  const onBoard = Boolean(document.getElementById("cast"));
  if (!onBoard && !tapForm.querySelector("[name=target]")) return null;
  // Sheets are many, and a round changes them all at once.
  const PAUSE_MS = onBoard ? 4000 : 3000 + Math.random() * 12000;
  const RETRY_MS = 20000;
  const NEEDS_SIGNAL = "That needs a connection. Most other taps can wait for one.";
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const offline = () => document.getElementById("live").dataset.state === "offline";
  let set, tag, fetchedFor, timer;

  // Keeping the set

  // Whatever on the page may alter a dialog. A countdown does not.
  function outline() {
    const parts = all("#cast > :not([data-waiting]), #questions, #weapons, #switch, #sheet, #controls");
    const drawn = parts.map((part) => part.textContent + part.id).join();
    // The rest of the scene matters to a player only if her own seat has gone from it.
    const seated = !set?.staff && (!set || document.getElementById(`seat-${set.people[0].seat}`));
    const ids = all(onBoard ? "#order > li, .fight" : "#others > li").map(({ id }) => id);
    return drawn.replace(/\d+:[\d:]+/g, "") + (onBoard || !seated ? ids.sort() : "");
  }

  async function load() {
    const [shown, sent] = [outline(), new FormData(tapForm)];
    const names = onBoard ? ["scene"] : ["target", "member"].filter((name) => sent.has(name));
    const query = new URLSearchParams(names.map((name) => [name, sent.get(name)]));
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), RETRY_MS);
    try {
      const address = `${tapForm.dataset.offlineDialogs}?${query}`;
      // The service worker has just tried the network for this page, and would wait on it again.
      const kept = !set && document.documentElement.dataset.heard && (await caches.match(address, { ignoreVary: true }));
      const reply = kept || await fetch(address, { headers: tag && { "If-None-Match": tag }, signal: giveUp.signal });
      if (reply.status !== 304) [set, tag] = [await reply.json(), reply.headers.get("ETag")];
      fetchedFor = kept || offline() ? null : shown;
      document.documentElement.classList.add("has-spares");
      plan(PAUSE_MS);
    } catch {
      fetchedFor = null;
      plan(RETRY_MS);
    }
  }

  function plan(wait) {
    timer = setTimeout(() => (document.hidden || offline() || outline() === fetchedFor ? (timer = null) : load()), wait);
  }

  const check = () => timer || plan(PAUSE_MS);
  document.getElementById("stream").addEventListener("htmx:after:swap", check);
  document.addEventListener("visibilitychange", check);
  document.addEventListener("scarbook:live", check);
  timer = setTimeout(load);

  // Finding one

  function people() {
    const others = all("#others > [id^=seat-]").map((row) => ({ seat: row.id.slice(5), name: row.querySelector("b").textContent }));
    const [herself] = set.people;
    // Her row is newer than the set: a reveal gives her another name and seat.
    const asShown = (each) => ({ ...each, ...document.getElementById(`pick-${each.uuid}`)?.dataset });
    if (set.staff) return [...set.people.map(asShown), ...(window.newcomers?.waiting() || [])];
    return [...others.filter(({ seat }) => seat !== herself.seat), { ...herself, name: "Myself" }];
  }

  const nameOf = (uuid) => document.getElementById(`pick-${uuid}`)?.dataset.name || set.people.find((each) => each.uuid === uuid)?.name;
  const subjectOf = (uuid) => set.subjects[uuid] || set.subjects[window.newcomers?.kindOf(uuid)] || set.anyone;

  // Its place in the set, or why there is none.
  function find(fields) {
    const [action, targets] = [fields.get("action"), fields.getAll("target").filter(Boolean)];
    if (!set) return NEEDS_SIGNAL;
    // From the board, and not from the dialog's own tabs.
    if (action === "add" && !fields.has("reveal")) return set.common.minor_npcs;
    const variant = `${action}:${fields.get(action === "menu" ? "group" : "power") || ""}`;
    const common = set.common[variant] ?? set.common[action];
    const isOwn = Object.values(set.subjects).some(({ own }) => action in own);
    if (common === undefined && !isOwn) return NEEDS_SIGNAL;
    if (!isOwn && !set.targeted.includes(action)) return common;
    if (!targets.length) return "Choose a character first.";
    if (!isOwn) return common;
    const unfit = targets.find((uuid) => !(action in subjectOf(uuid).own));
    if (unfit) return subjectOf(unfit) === set.anyone ? NEEDS_SIGNAL : `That does not apply to ${nameOf(unfit)}.`;
    return targets[1] && !set.several.includes(action) ? "That takes one character at a time." : subjectOf(targets[0]).own[action];
  }

  // Filling it in

  function keepWhatSuits(form, targets) {
    const allHave = (mark) => targets.every((uuid) => subjectOf(uuid).has.includes(Number(mark)));
    for (const button of all("[name=do]", form)) {
      const own = new URLSearchParams(button.value);
      const unsuited = (own.has("only") && !allHave(own.get("only"))) || (own.has("unless") && allHave(own.get("unless")));
      if (unsuited || (own.has("alone") && targets[1])) button.remove();
      button.value = button.value.replace(/&(only|unless|alone)=\d+/g, "");
    }
  }

  function repeat(form, gap, choices) {
    for (const choice of all(`[value*=${gap}]`, form)) {
      const copies = choices.filter(([value]) => value).map(([value, name]) => {
        return Object.assign(choice.cloneNode(), { value: choice.value.replace(gap, value), textContent: name });
      });
      choice.replaceWith(...copies);
    }
  }

  function offerPeople(form, targets) {
    const near = people();
    const seats = (some) => some.map(({ seat, name }) => [seat, name]);
    const byName = [...near].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    const others = near.filter(({ uuid }) => !targets.includes(uuid));
    repeat(form, "EACH-UUID", byName.map(({ uuid, name }) => [uuid, name]));
    repeat(form, "OTHER-SEAT", seats(others));
    repeat(form, "EACH-SEAT", seats([...others, ...near.filter((each) => !others.includes(each))]));
  }

  // It gives the name of the turn.
  function offerTurns(form, slot) {
    const chips = all("#order > [data-slot]");
    const [chip, ...later] = chips.slice(chips.findIndex(({ dataset }) => dataset.slot === slot));
    const extra = ({ dataset }) => dataset.slot.replace(/.*\.(0|(\d+))$/, (_, __, number) => (number ? `, extra ${number}` : ""));
    const named = (each) => each.querySelector("span").textContent + extra(each);
    const waits = chip.matches(".up, .due") ? later.filter((each) => each.matches(".up, .due")) : [];
    repeat(form, "LATER-SLOT", waits.map((each) => [each.dataset.slot, named(each)]));
    if (chip.matches(".up")) form.querySelector("[value='after=']").remove();
    return named(chip);
  }

  // What the opening tap carried: its envelope, and whatever was already chosen or typed.
  function carry(form, fields) {
    for (const [name, value] of fields.filter(([name, value]) => value && name !== "action")) {
      const [input] = all(`[name="${CSS.escape(name)}"]`, form);
      if (["member", "scene", "fight", "round", "question", "target"].includes(name)) {
        form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
      } else if (input?.matches("[type=text], [name=slot], [name=power]")) {
        input.setAttribute("value", value);
      } else if (input?.matches("select")) {
        for (const option of input.options) option.toggleAttribute("selected", option.value === value);
      } else if (name === "preset") {
        all(".picks input", form).find((pick) => pick.value.split("\t")[0] === value)?.setAttribute("checked", "");
      }
    }
  }

  function fill(html, fields, title) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    const spare = template.content.firstElementChild;
    const [form, targets] = [spare.querySelector("form"), fields.getAll("target").filter(Boolean)];
    const gaps = { "\ue000": targets[4] ? `${targets.length} characters` : targets.map(nameOf).join(", "), "\ue001": fields.get("power") };
    if (form.querySelector("[value*=LATER-SLOT]")) gaps["\ue000"] = offerTurns(form, fields.get("slot"));
    for (const box of all(".places input", form)) box.setAttribute("value", ahead.typed(box.name.replace("initial-", "")));
    keepWhatSuits(form, targets);
    offerPeople(form, targets);
    if (fields.has("uncredited") || targets.includes(fields.get("attacker"))) fields.delete("attacker");
    carry(form, [...fields]);

    for (const menu of all(".menu, .menu-group > div", form).filter((each) => !each.children.length)) {
      if (menu.previousElementSibling?.matches("h3")) menu.previousElementSibling.remove();
      (menu.closest("section") || menu).remove();
    }
    const wanted = (fields.get("subject") || "").split(",");
    for (const topic of all("[data-subjects]", form)) topic.open = topic.dataset.subjects.split(" ").some((each) => wanted.includes(each));
    form.prepend(...all("details[open]", form));

    const texts = document.createTreeWalker(spare, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/[\ue000\ue001]/g, (gap) => gaps[gap]);
    if (title) spare.querySelector("h2").textContent = title;
    form.dataset.spare = "";
    return spare.outerHTML;
  }

  return {
    // Whether only the server could answer.
    lacks: (fields) => find(fields) === NEEDS_SIGNAL,
    open(fields, title) {
      const place = find(fields);
      return typeof place === "string" ? { reason: place } : { text: fill(set.dialogs[place], fields, title) };
    },
  };
})();
