// Turning taps into commands for the outbox, and showing dialogs and replies.
(() => {
  if (!window.outbox) return;

  const dialog = document.getElementById("dialog");
  const toast = document.getElementById("toast");
  const tapForm = document.getElementById("tap");
  const DIALOG = '<hx-partial hx-target="#dialog"';
  const SLOW_MS = 700;
  // How long a dialog may take before its spare opens instead.
  const PATIENCE_MS = 1500;
  let fading;
  // A request has gone unanswered, and nothing has been heard since.
  let doubtful = false;

  const isCommand = (ctx) => ctx?.request.action.includes("/commands/");
  const offline = () => document.getElementById("live")?.dataset.state === "offline";
  const cutOff = () => offline() || doubtful || outbox.stalled();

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
    showSignal();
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

  // The round that the page shows now, which a dialog drawn earlier does not know.
  function stampRound(fields) {
    const shown = new FormData(tapForm || undefined);
    if (!shown.has("round") || shown.get("scene") !== fields.get("scene")) return;
    for (const name of ["fight", "round"]) fields.set(name, shown.get(name));
  }

  function openSpare(fields, button) {
    // Her tap will be listed under this title, so it keeps the words that she pressed.
    const title = button?.closest(".phone #controls") && labels.of(button, fields).label.replace("…", "");
    const { text, reason } = spares.open(fields, title);
    return text ? present(text) : say(reason, "error", 8000);
  }

  // Said in the dialog, so that she knows before she fills it in. Nothing typed is touched.
  function showSignal() {
    const form = dialog.querySelector("form");
    const isCut = cutOff() || form?.hasAttribute("data-spare");
    if (!form || !window.spares || Boolean(isCut) === form.classList.contains("cut-off")) return;
    dialog.querySelectorAll("[data-signal]").forEach((old) => old.remove());
    if (!form.classList.toggle("cut-off") || form.querySelector(".command > .topic")) return;
    const note = (tag, className, textContent) => {
      const made = Object.assign(document.createElement(tag), { className, textContent });
      made.dataset.signal = "";
      return made;
    };
    if (!form.hasAttribute("data-queues")) {
      form.before(note("p", "notice error", "No signal, and this needs one. What you have typed stays here until it is back."));
      return form.previousSibling.setAttribute("role", "alert");
    }
    // A line above would move the buttons of a dialog that she is already using.
    if (form.hasAttribute("data-spare")) form.before(note("p", "quiet", "No signal: your tap will wait."));
    const lacking = (button) => spares.lacks(fieldsOf([...new FormData(form), ["do", button.value]]));
    for (const button of form.querySelectorAll("[value*='open=1']")) {
      if (lacking(button)) button.append(note("small", "sore", " needs signal"));
    }
    form.querySelector(".row > a[href]")?.parentElement.before(note("small", "sore", "These pages need a signal:"));
  }

  // With a signal the server would say so at once. Without, she would hear of it minutes later.
  function firstGap(form, fields) {
    const preset = new URLSearchParams(fields.get("preset")?.split("\t")[1]);
    const needed = form.dataset.needs?.split(" ") || [];
    const isEmpty = ({ name }) => needed.includes(name) && !preset.has(name) && !fields.getAll(name).pop()?.trim();
    const inputs = [...form.querySelectorAll(".field:not([hidden]) :is(input, select)")];
    return inputs.find((input) => isEmpty(input) || !input.validity.valid);
  }

  function askFor(input) {
    const label = input.closest(".field").querySelector("label, legend").textContent.trim();
    say(input.validationMessage ? `${label}: ${input.validationMessage}` : `“${label}” is needed first.`, "error", 8000);
    input.focus();
  }

  // The request for a dialog that has yet to answer. Only the newest tap may open one.
  let opening;
  function open(event, fields) {
    const { ctx } = event.detail;
    const waitsHere = fields.getAll("target").some((uuid) => document.querySelector(`#row-${uuid}[data-waiting]`));
    const atOnce = cutOff() || waitsHere;
    if (atOnce) openSpare(fields, ctx.request.submitter);
    // One with no spare is still tried, since a proxy may be stopping only the stream.
    if (atOnce && !spares.lacks(fields)) return event.preventDefault();
    opening = Object.assign(ctx, { opens: fields, answered: atOnce });
  }

  function giveUpOn(ctx) {
    if (ctx !== opening || ctx.answered) return;
    ctx.answered = doubtful = true;
    ctx.request.abort();
    openSpare(ctx.opens, ctx.request.submitter);
  }

  function losePatience(ctx) {
    if (spares.lacks(ctx.opens)) ctx.notice = say("Waiting for the server. That needs a connection.", "", 8000);
    else giveUpOn(ctx);
  }

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    if (!isCommand(ctx) || ctx.request.method !== "POST") return;
    const { submitter, action: url } = ctx.request;
    const [form, fields] = [ctx.sourceElement, fieldsOf(ctx.request.body)];
    opening?.request.abort();
    opening = null;
    if (fields.has("open")) return window.spares && open(event, fields);
    if (!form.hasAttribute("data-queues")) return;

    event.preventDefault();
    const gap = form.classList.contains("cut-off") && submitter?.name !== "do" && firstGap(form, fields);
    if (gap) return askFor(gap);
    window.newcomers?.identify(fields);
    (window.ahead?.stamp || stampRound)(fields);
    const tap = { url, key: fields.get("key"), member: fields.get("member"), body: String(fields) };
    const held = offline() || doubtful || outbox.waiting().some((each) => each.held);
    if (!outbox.add({ ...tap, held, ...labels.of(submitter, fields) })) {
      return say("Too many taps are waiting already. This one was not kept.", "error", 8000);
    }
    // The outbox answers for it now. A reply that needs the dialog brings it back, filled in.
    presses.answered();
    dialog.close();
  });

  outbox.onReply((tap, reply, prompt) => {
    if (reply) doubtful = false;
    if (reply?.saved) say(reply.text, "success", reply.text.length > 25 ? 8000 : 1500);
    else if (reply && prompt) present(reply.text);
  });

  // What is left to htmx needs its reply at once: opening a dialog, or previewing a correction.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx) || ctx.answered) return;
    ctx.slow = setTimeout(() => (ctx.notice = say("Waiting for the server…", "", 8000)), SLOW_MS);
    if (ctx.opens) ctx.patience = setTimeout(losePatience, PATIENCE_MS, ctx);
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    [ctx.slow, ctx.patience].forEach(clearTimeout);
    ctx.notice?.remove();
  });
  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!isCommand(ctx)) return;
    event.preventDefault();
    if (ctx.response.headers.has("Scarbook-Key")) {
      presses.answered();
      doubtful = false;
    }
    if (ctx.response.headers.has("Scarbook-Saved")) {
      dialog.close();
      say(ctx.text, "success", 1500);
    } else if (ctx.opens && !ctx.text.includes("<hx-partial")) {
      giveUpOn(ctx);
    } else {
      present(ctx.text);
    }
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    if (ctx.opens) giveUpOn(ctx);
    else say("Not confirmed: no connection. Press it again; it cannot apply twice.", "error", 8000);
  });

  const indicator = document.getElementById("live");
  if (indicator) new MutationObserver(showSignal).observe(indicator, { attributeFilter: ["data-state"] });
  document.addEventListener("scarbook:outbox", showSignal);
  document.addEventListener("htmx:sse:after:message", () => (doubtful = false));
  document.addEventListener("scarbook:cancelled", ({ detail }) => {
    const also = detail.length ? ` So are the taps on them: ${detail.map((tap) => tap.label).join("; ")}.` : "";
    say(`Cancelled.${also || " If it had already got through, it will show on the track: undo it there."}`, "", 8000);
  });
  dialog.addEventListener("click", (event) => {
    if (event.target.closest("[data-close]")) dialog.close();
    // The browser's own error page would take the place of this one.
    if (event.target.closest("a[href]") && cutOff()) {
      event.preventDefault();
      say("That page needs a connection.", "error", 8000);
    }
  });
  dialog.addEventListener("close", () => dialog.contains(toast) && document.body.append(toast));
  // Later, since a button that has left the page sends nothing.
  toast.addEventListener("click", () => setTimeout(() => toast.replaceChildren()));
})();
