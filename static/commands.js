// Turning taps into commands for the outbox, and showing dialogs and replies.
(() => {
  if (!window.outbox) return;

  const dialog = document.getElementById("dialog");
  const toast = document.getElementById("toast");
  const tapForm = document.getElementById("tap");
  const DIALOG = '<hx-partial hx-target="#dialog"';
  const SLOW_MS = 700;
  let fading;

  const isCommand = (ctx) => ctx?.request.action.includes("/commands/");
  const offline = () => document.getElementById("live")?.dataset.state === "offline";

  function say(text, kind, stay, ...buttons) {
    const notice = document.createElement("p");
    notice.className = `notice ${kind}`;
    notice.append(text, " ", ...buttons);
    toast.replaceChildren(notice);
    // A modal dialog covers everything outside it.
    (dialog.open ? dialog : document.body).append(toast);
    clearTimeout(fading);
    fading = setTimeout(() => toast.replaceChildren(), stay);
    return notice;
  }

  // A reply is either a dialog, or a reason.
  async function present(text) {
    if (!text.includes(DIALOG)) {
      const reply = new DOMParser().parseFromString(text, "text/html");
      const reason = reply.querySelector(".error")?.textContent || "That did not work. Try again.";
      return say(reason, "error", 8000, ...(tapForm ? reply.querySelectorAll(".why") : []));
    }
    toast.replaceChildren();
    document.body.append(toast);
    await htmx.swap({ text, target: document.body, swap: "none", sourceElement: document.body });
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    dialog.classList.add("opening");
    setTimeout(() => dialog.classList.remove("opening"), 250);
    // Focusing a text box on a phone would raise the keyboard over the buttons.
    const typing = matchMedia("(pointer: fine)").matches && ".preview ~ .field input, input.small";
    const wanted = ["[aria-invalid], .overrule input, [autofocus]", typing, "[data-close]"];
    const focused = wanted.filter(Boolean).map((selector) => dialog.querySelector(selector)).find(Boolean);
    // An amount far down a long dialog must not push its top out of sight.
    focused.focus({ preventScroll: focused.matches("input.small:not([aria-invalid])") });
  }

  // The form's fields, with those of the button's own command on top.
  function fieldsOf(body) {
    const fields = new URLSearchParams(body);
    const own = new URLSearchParams(fields.get("do") || "");
    for (const name of ["do", "csrfmiddlewaretoken", ...own.keys()]) fields.delete(name);
    own.forEach((value, name) => fields.append(name, value));
    return fields;
  }

  // Dialogs fetched ahead, so that a hit can still be entered with no signal.
  const spare = new Map();
  async function fetchSpare(command) {
    const fields = fieldsOf([...new FormData(tapForm), ["do", command]]);
    const someone = document.querySelector("#cast [name=target]");
    if (someone) fields.set("target", someone.value);
    fields.delete("credit");
    const response = await fetch(`${tapForm.getAttribute("action")}?${fields}`, { headers: { "HX-Request": "true" } });
    const text = await response.text();
    if (text.includes(DIALOG)) spare.set(fields.get("action"), text);
  }

  async function fetchSpares() {
    if (!spare.has("why")) await fetchSpare("action=why&open=1");
    const buttons = document.querySelectorAll("#controls [value*='open=1'], .standing [value*='open=1']:not([value*=menu], [value*=helper], [value*=powers])");
    for (const button of buttons) await fetchSpare(button.value);
  }

  async function openSpareRules(subjects) {
    await present(spare.get("why"));
    const wanted = subjects.split(",").map((subject) => dialog.querySelector(`[data-subjects~="${subject}"]`));
    wanted.forEach((topic) => topic?.setAttribute("open", ""));
    wanted[0]?.scrollIntoView({ block: "nearest" });
  }

  async function openSpare(fields, button) {
    const text = spare.get(fields.get("action"));
    if (!text) return say("That needs a connection. Hits and answers can still be tapped.", "error", 8000);
    if (fields.get("action") === "why") return openSpareRules(fields.get("subject"));
    if (!fields.has("target")) return say("Choose a character first.", "error", 8000);
    const title = labels.of(button, fields).label.replace("…", "");
    await present(text);
    document.getElementById("dialog-title").textContent = title;
    const form = dialog.querySelector("form");
    for (const part of form.querySelectorAll("[data-group]")) {
      part.hidden = fields.has("group") && part.dataset.group !== fields.get("group");
    }
    // The turn has moved on since it was fetched.
    form.querySelectorAll(".field-credit, [name=target], [name=scene]").forEach((input) => input.remove());
    for (const [name, value] of fields) {
      if (name !== "target" && name !== "scene") continue;
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
  }

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    if (!isCommand(ctx) || ctx.request.method !== "POST") return;
    const { submitter, action: url } = ctx.request;
    const fields = fieldsOf(ctx.request.body);
    if (fields.has("open")) {
      ctx.opening = fields;
      if ((offline() || outbox.stalled()) && spare.has(fields.get("action"))) {
        event.preventDefault();
        openSpare(fields, submitter);
      }
      return;
    }
    if (!ctx.sourceElement.hasAttribute("data-queues")) return;

    event.preventDefault();
    ahead.stamp(fields);
    const tap = { url, key: fields.get("key"), member: fields.get("member"), body: String(fields) };
    const held = offline() || outbox.waiting().some((each) => each.held);
    if (!outbox.add({ ...tap, held, ...labels.of(submitter, fields) })) {
      return say("Too many taps are waiting already. This one was not kept.", "error", 8000);
    }
    // The outbox answers for it now. A reply that needs the dialog brings it back, filled in.
    presses.answered();
    dialog.close();
  });

  outbox.onReply((tap, reply, prompt) => {
    if (reply?.saved) say(reply.text, "success", reply.text.length > 25 ? 8000 : 1500);
    else if (reply && prompt) present(reply.text);
  });

  // What is left to htmx needs its reply at once: opening a dialog, or previewing a correction.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (isCommand(ctx)) ctx.slow = setTimeout(() => (ctx.notice = say("Waiting for the server…", "", 8000)), SLOW_MS);
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    clearTimeout(ctx.slow);
    ctx.notice?.remove();
  });
  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!isCommand(ctx)) return;
    event.preventDefault();
    if (ctx.response.headers.has("Scarbook-Key")) presses.answered();
    if (ctx.response.headers.has("Scarbook-Saved")) {
      dialog.close();
      say(ctx.text, "success", 1500);
    } else if (ctx.opening && !ctx.text.includes("<hx-partial")) {
      openSpare(ctx.opening, ctx.request.submitter);
    } else {
      present(ctx.text);
    }
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    if (ctx.opening) openSpare(ctx.opening, ctx.request.submitter);
    else say("Not confirmed: no connection. Press it again; it cannot apply twice.", "error", 8000);
  });

  // They go stale when the cast or the weapons change, so they are fetched again now and then.
  const refreshSpares = () => tapForm && !document.hidden && fetchSpares().catch(() => {});
  document.addEventListener("scarbook:live", refreshSpares);
  // Sheets are many, and theirs hold no cast.
  setInterval(() => offline() || refreshSpares(), document.getElementById("cast") ? 60000 : 600000);
  document.addEventListener("scarbook:cancelled", () => {
    say("Cancelled. If it had already got through, it will show on the track: undo it there.", "", 6000);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
  });
  dialog.addEventListener("close", () => document.body.append(toast));
  // Later, since a button that has left the page sends nothing.
  toast.addEventListener("click", () => setTimeout(() => toast.replaceChildren()));
})();
