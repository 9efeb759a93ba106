// Sending commands, and saying plainly whether each was saved.
(() => {
  if (!window.htmx) return;

  const dialog = document.getElementById("dialog");
  const toast = document.getElementById("toast");
  let fading;

  // crypto.randomUUID needs HTTPS, which a laptop in a park does not have.
  const newKey = () =>
    [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

  const isCommand = (ctx) => ctx?.request.action.includes("/commands/");

  function raise(stay) {
    // A modal dialog covers everything outside it.
    (dialog.open ? dialog : document.body).append(toast);
    clearTimeout(fading);
    if (stay) fading = setTimeout(() => toast.replaceChildren(), stay);
  }

  function say(text, kind, stay) {
    const notice = document.createElement("p");
    notice.className = `notice ${kind}`;
    notice.textContent = text;
    toast.replaceChildren(notice);
    raise(stay);
    return notice;
  }

  // The same key goes again, so it applies once even if the first attempt did arrive.
  function offerRetry(ctx, why) {
    const notice = say(`Not confirmed: ${why}. `, "error");
    if (!ctx.request.body) return;
    const retry = document.createElement("button");
    retry.type = "button";
    retry.textContent = "Try again";
    retry.addEventListener("click", () => {
      const source = dialog.contains(ctx.sourceElement) ? ctx.sourceElement : document.getElementById("tap");
      source.resending = ctx.request.body;
      htmx.ajax("POST", ctx.request.action, { source, swap: "none" });
    });
    notice.append(retry);
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx) || ctx.request.method !== "POST") return;
    const form = ctx.sourceElement;
    if (form.resending) {
      ctx.request.body = form.resending;
      form.resending = null;
      return;
    }
    if (form.id === "tap") ctx.request.body.set("key", newKey());
    ctx.request.body.set("made_at", new Date().toISOString());
  });

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    toast.replaceChildren();
    ctx.slow = setTimeout(() => say("Sending…", ""), 400);
  });

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    clearTimeout(ctx.slow);
    toast.replaceChildren();
    const key = ctx.response.headers.get("Scarbook-Key");
    if (key && key === ctx.request.body?.get("key")) {
      if (dialog.contains(ctx.sourceElement)) dialog.close();
      say(ctx.text, "success", 1500);
    } else if (ctx.text.includes('<hx-partial hx-target="#dialog"')) {
      // It is inside the dialog whenever that is open, and the dialog is about to be redrawn.
      document.body.append(toast);
      ctx.opensDialog = true;
    } else if (ctx.text.includes('<hx-partial hx-target="#toast"')) {
      raise(8000);
    } else {
      offerRetry(ctx, `the server answered ${ctx.response.status}`);
    }
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    clearTimeout(ctx.slow);
    offerRetry(ctx, "no connection");
  });

  document.addEventListener("htmx:finally:swap", ({ detail: { ctx } }) => {
    if (!ctx.opensDialog) return;
    if (!dialog.open) dialog.showModal();
    dialog.classList.add("opening");
    setTimeout(() => dialog.classList.remove("opening"), 250);
    const wanted = dialog.querySelector("[aria-invalid], .overrule input, [autofocus]");
    // Focusing a text box on a phone would raise the keyboard over the buttons.
    const first = matchMedia("(pointer: fine)").matches && dialog.querySelector(".preview ~ .field input, input.small");
    (wanted || first || dialog.querySelector("[data-close]")).focus();
  });

  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
  });
  dialog.addEventListener("close", () => document.body.append(toast));
  toast.addEventListener("click", ({ target }) => {
    if (target.matches("p")) toast.replaceChildren();
  });
})();
