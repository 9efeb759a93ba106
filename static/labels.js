// What a tap is called while it waits: in full for the queue, and in brief for its row.
// The words are those on the button, or in the dialog's fields.
window.labels = (() => {
  const dialog = document.getElementById("dialog");
  const text = (node) => node?.textContent.trim();
  const title = () => text(document.getElementById("dialog-title"));

  function pressed(button) {
    const words = text(button?.querySelector("span")?.firstChild || button);
    return button?.dataset.name || button?.getAttribute("aria-label") || words;
  }

  const picked = (button, fields) => fields.has("amount") && button?.name !== "preset" && fields.get("preset")?.split("\t")[0];

  function whole(button, fields) {
    const names = fields.getAll("target").map((uuid) => document.getElementById(`pick-${uuid}`)?.dataset.name);
    if (fields.get("action") === "end_turn") names.splice(0, Infinity, text(document.querySelector("#order .up span")));
    const named = button?.closest(".quick-row") && amounts(button.form, fields);
    const what = [picked(button, fields), named || pressed(button) || "Entry"].filter(Boolean).join(", ");
    if (dialog.contains(button)) return `${title()}: ${what}`;
    return [what, names.filter(Boolean).join(", ")].filter(Boolean).join(": ");
  }

  // Such as "2 lethal". A quick button's value comes last, and so outranks its box.
  function amounts(form, fields) {
    const given = (input) => Number(fields.getAll(input.name).pop());
    const boxes = [...form.querySelectorAll("input.small")].filter(given);
    const unit = (input) => (text(input.labels[0]) || input.name).replace(/^.(?=[a-z])/, (first) => first.toLowerCase());
    const one = (units) => units.replace(/(ss)es$|([^s])s$/, "$1$2");
    return boxes.map((input) => `${given(input)} ${given(input) === 1 ? one(unit(input)) : unit(input)}`).join(", ");
  }

  function brief(button, fields) {
    const isHit = fields.get("action") === "hit";
    const typed = dialog.contains(button) ? amounts(button.form, fields) : "";
    const weapon = picked(button, fields);
    if (isHit && weapon) return `${weapon} ${fields.getAll("amount").pop()}`;
    if (isHit) return text(button?.querySelector("small")) || typed || pressed(button) || "Hit";
    if (!dialog.contains(button)) return pressed(button);
    const doing = fields.get("power") || title().split(":")[0];
    if (button.matches("[name=do], .choices *, .presets *") && !fields.has("power")) return pressed(button);
    return `${doing} ${typed}`.trim();
  }

  return { of: (button, fields) => ({ label: whole(button, fields), brief: brief(button, fields) }) };
})();
