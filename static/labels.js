// What a tap is called while it waits.
window.labels = (() => {
  const dialog = document.getElementById("dialog");

  function whole(button, fields) {
    const names = fields.getAll("target").map((uuid) => document.getElementById(`pick-${uuid}`)?.dataset.name);
    const words = (button?.querySelector("span")?.firstChild || button)?.textContent.trim();
    const named = button?.dataset.name || button?.getAttribute("aria-label") || words || "Entry";
    const picked = fields.has("amount") && button?.name !== "preset" && fields.get("preset")?.split("\t")[0];
    const what = picked ? `${picked}, ${named}` : named;
    if (dialog.contains(button)) return `${document.getElementById("dialog-title").textContent}: ${what}`;
    return [what, names.filter(Boolean).join(", ")].filter(Boolean).join(": ");
  }

  return { of: (button, fields) => ({ label: whole(button, fields) }) };
})();
