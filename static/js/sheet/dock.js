// The panels of a player's dock. The server draws them, and they work as plain forms without this.

import { all, dataOf, find, get, targetIn } from "../dom.js";
import { arm } from "../presses.js";

const TICKS = "#act :is([type=checkbox], [type=number]), #act-bids select";

/** @param {HTMLElement} button */
function inWords(button) {
  const form = /** @type {HTMLButtonElement} */ (button).form;
  const [name, used] = [button.textContent, find("[name=do]:checked + span", form ?? button)];
  if (button.closest("#plan_targets")) return `${used?.textContent} → ${name}`;
  if (form?.id === "act")
    return `${name}: ${used?.textContent} → ${get("#act_targets :checked").textContent}`;
  if (form?.id !== "plan") return button.dataset.label;
  const words = /** @type {HTMLInputElement} */ (get("[name=words]", form)).value;
  return name === "Defend" ? name : words || "Declare";
}

/** The card offers what goes with the chosen attack, and keeps whatever Ability is ticked. */
function fitCard() {
  const use = find("#act [name=do]:checked");
  if (!use) return;
  const { category = "", ability = "", traits, x } = use.dataset;
  for (const each of all("#act [data-for]")) {
    each.hidden = !each.dataset.for?.split(" ").includes(category);
    if (each.hidden)
      Object.assign(find("input", each) ?? each, { checked: false, selected: false });
  }
  const offersAll = !ability || find("#act-bids[open]");
  for (const each of all("#act-retests [data-ability]"))
    each.hidden = !(offersAll || each.dataset.ability === ability || find(":checked", each));
  const added = all("#act [data-bonus]:checked").reduce(
    (sum, { dataset }) => sum + Number(dataset.bonus),
    Number(traits) + (dataOf(get("#act-ties"), "adds")[ability] ?? 0),
  );
  for (const total of all("#act [data-bare]"))
    total.textContent = String(Math.max(Number(total.dataset.bare) + added, 0));
  find("#act-x")?.toggleAttribute("hidden", x === "0");
  const box = /** @type {HTMLInputElement | null} */ (find("#act-x input"));
  if (box) Object.assign(box, { max: x, disabled: x === "0" });
}

/** @param {HTMLElement | null} panel */
function reset(panel) {
  if (panel instanceof HTMLFormElement) panel.reset();
  for (const fold of panel ? all("details", panel) : []) fold.removeAttribute("open");
}

/** Her target and her attack stay, for an extra action. */
function untick() {
  for (const each of all(TICKS)) {
    if (each.matches("[type=checkbox]")) Object.assign(each, { checked: false });
    else Object.assign(each, each.matches("select") ? { selectedIndex: 0 } : { value: "" });
  }
  for (const fold of all("#act details:not(:has(input:checked))")) fold.removeAttribute("open");
}

/**
 * With no signal, the server cannot fill it in from her declaration.
 * @param {HTMLElement} target
 */
function fillCard(target) {
  const use = document.getElementById(get("#plan [name=do]:checked").id.replace("plan", "act"));
  const option = document.getElementById(target.id.replace("plan", "at"));
  if (!(use && option)) return;
  Object.assign(use, { checked: true });
  Object.assign(option, { selected: true });
}

/**
 * @param {() => string} round As the page now shows it.
 * @param {() => void} redraw
 * @returns {() => void} It draws, after each change to the page.
 */
export function runDock(round, redraw) {
  const dock = get(".dock");
  const card = find("#act");
  const standing = () => [
    round(),
    get("#turn-now").dataset.up,
    find("#declared-what p")?.textContent,
  ];
  let was = standing();

  /** @param {HTMLElement | null} panel */
  function show(panel) {
    // A link that was followed before this script ran.
    if (find(":target", dock)) location.replace("#");
    const old = find(".shown", dock);
    if (old === panel) return;
    old?.classList.remove("shown");
    panel?.classList.add("shown");
    if (!(old === card && find("[data-card]"))) reset(old);
    if (panel) find("header a", panel)?.focus();
    redraw();
  }

  dock.addEventListener("click", (event) => {
    const link = targetIn(event, "a[href^='#']");
    if (!link) return;
    event.preventDefault();
    // The second half of a double tap finds another link under it.
    if (event.detail < 2) show(document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  });
  dock.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  dock.addEventListener("toggle", fitCard, true);
  // After any other tick has given way to this one.
  addEventListener("change", fitCard);
  dock.addEventListener("submit", ({ submitter }) => {
    if (submitter) submitter.dataset.label = inWords(submitter);
  });
  // This follows the listener that reads the form into the queue.
  addEventListener("submit", ({ submitter }) => {
    if (!submitter?.closest(".dock-panel")) return;
    if (submitter.closest("#act")) untick();
    else if (card && submitter.closest("#plan_targets")) fillCard(submitter);
    show(null);
  });

  return () => {
    const now = standing();
    const [isNewRound, isNewTurn, isNewPlan] = now.map((each, at) => each !== was[at]);
    // She may be in the middle of a challenge that has nothing to do with her turn.
    if (card && !card.matches(".shown")) {
      if (isNewRound || (isNewPlan && !was[1])) reset(card);
      else if (isNewTurn) untick();
      if (isNewRound || isNewTurn || isNewPlan) arm(card);
    }
    was = now;
    // The server has emptied it.
    if (find(".shown > [id]:empty", dock)) show(null);
    fitCard();
  };
}
