// Finding a page's submit buttons, and filling in their forms as someone might.
window.buttons = (() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const shown = (element) => element.checkVisibility();
  // A link opens each of a dock's panels.
  const panelOf = (button) => button.closest(".dock-panel:not(:has(> [id]:empty))");
  const TYPED = ["name", "source", "reason", "remark", "note", "username", "first_name"];

  addEventListener("submit", () => (sessionStorage.submits = Number(sessionStorage.submits) + 1), true);

  // Buttons that one line of a template draws, such as nine weapons, are of one kind.
  function kindOf(button, appsOwn) {
    const general = (action) => (!action || appsOwn.includes(action) ? action : "a rule's action");
    const own = new URLSearchParams(button.name === "do" ? button.value : "");
    const within = button.closest("dialog")
      ? `dialog ${general(button.form.elements.action.value)}`
      : button.form.getAttribute("action") || location.pathname;
    const what = own.has("action")
      ? `${own.has("open") ? "open" : "do"} ${general(own.get("action"))}`
      : button.name === "verdict" ? button.value : button.name || button.textContent.trim().split(" ")[0];
    const isApps = appsOwn.includes(own.get("action"));
    const place = button.form.id === "tap" ? `${document.body.className} ${button.parentElement.closest("[class]").className}` : within;
    const sameEverywhere = within.includes("rule's") && !own.has("action");
    return [isApps ? "" : place.replace(/\/(\d+|[\w-]{20,}|[A-Z\d-]{6,})(?=\/)/g, "/_"), sameEverywhere ? button.type + Boolean(button.name) + (button.name === "preset") : what].join(": ");
  }

  function find(appsOwn) {
    all("details").forEach((fold) => (fold.open = true));
    const found = all("button[type=submit]:enabled:not(.unseen)", document.querySelector("dialog[open]") || document);
    // “I was hit” sends nothing, and has tests of its own.
    const posts = (button) => button.form.getAttribute("method") === "post" && !button.matches(".phone #controls [value^='action=hit&']");
    const posting = found.filter((button) => (shown(button) || panelOf(button)) && !button.closest("[inert]") && posts(button));
    return new Map(posting.reverse().map((button) => [kindOf(button, appsOwn), button]));
  }

  function fill(form, words) {
    const inputs = [...form.elements].filter((input) => input.name && !["hidden", "submit"].includes(input.type));
    for (const input of inputs) {
      const asked = input.labels?.[0]?.textContent.match(/Type “(.*)” to confirm/);
      if (asked) input.value = asked[1];
      else if (input.type === "password") input.value = words.password;
      else if (input.name in words) input.value = words[input.name];
      else if (input.value && form.querySelector(".preview")) continue;
      else if (TYPED.includes(input.name)) input.value = words.fresh;
      else if (input.type === "date" && !input.value) input.value = "2020-02-02";
      else if (input.matches("select") && !input.value) input.selectedIndex = 1;
    }
    const amount = inputs.find((input) => input.matches("[type=number], [inputmode=numeric]") && shown(input));
    if (amount && !amount.value) amount.value = 1;
    const choices = inputs.filter((input) => input.matches("[type=radio], [type=checkbox][value]"));
    for (const name of new Set(choices.map((input) => input.name))) {
      const group = choices.filter((input) => input.name === name);
      if (!group.some((input) => input.checked)) group[0].checked = true;
    }
  }

  // Returns the button, with its form filled in and nothing in its way.
  async function ready(kind, appsOwn, words) {
    // Autofocus comes with the first frame, and would scroll a long form away from its button.
    await new Promise(requestAnimationFrame);
    const button = find(appsOwn).get(kind);
    if (!button) return null;
    panelOf(button)?.classList.add("shown");
    panelOf(button)?.removeAttribute("data-arms");
    fill(button.form, words);
    document.querySelector("#dialog > header")?.classList.add("old");
    document.getElementById("dialog").classList.remove("opening");
    document.getElementById("toast").replaceChildren();
    button.scrollIntoView({ block: "center" });
    sessionStorage.submits = 0;
    return button;
  }

  // What a stray click would disturb.
  const state = () => [sessionStorage.submits, location.href, all(":checked").length, all("dialog[open]").length];

  return { kinds: (appsOwn) => [...find(appsOwn).keys()].reverse(), ready, state };
})();
