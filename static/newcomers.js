// Rows for those whose adding still waits. The page chooses their UUIDs, so that they can be hit meanwhile.
window.newcomers = (() => {
  if (!window.outbox) return null;

  const cast = document.getElementById("cast");
  const stream = document.getElementById("stream");
  const MOST_COPIES = 50;
  // How long a row outlasts the reply to its tap, for the stream to bring the real one.
  const ARRIVING_MS = 8000;
  // By UUID. Each is kept until its real row comes, and with it whether it was chosen.
  const rows = new Map();
  // Their kinds outlast their waiting, until a set of spares has their own dialogs.
  const kinds = new Map();
  let arriving = [];
  let justAdded = false;

  const sent = (tap) => new URLSearchParams(tap.body);
  const last = (fields, name) => fields.getAll(name).pop()?.trim() || "";
  const box = (row) => row.querySelector("input");

  // crypto.randomUUID needs HTTPS.
  function newUuid() {
    const digit = () => crypto.getRandomValues(new Uint8Array(1))[0] % 16;
    return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => digit().toString(16));
  }

  // A dialog that has come back refused has its UUIDs already, and taps may have named them.
  function identify(fields) {
    const action = fields.get("action");
    if (action !== "minor_npcs" && action !== "walk_in") return;
    justAdded = true;
    const count = action === "walk_in" ? 1 : Number(last(fields, "count") || 1);
    const uuids = fields.getAll("newcomer");
    fields.delete("newcomer");
    for (let n = 0; n < Math.min(count, MOST_COPIES); n++) fields.append("newcomer", uuids[n] || newUuid());
  }

  // The server numbers them, after any that others have added meanwhile.
  function addedBy(tap) {
    const fields = sent(tap);
    if (fields.get("scene") !== document.getElementById("tap").elements.scene.value) return [];
    const [name, minor] = [last(fields, "name"), fields.get("action") === "minor_npcs"];
    return fields.getAll("newcomer").map((uuid, place, { length }) => ({
      uuid,
      name: length > 1 ? `${name} (${place + 1} of ${length})` : name,
      kind: `${fields.get("action")}:${last(fields, "kind")}`,
      copy: minor && name,
      side: minor || fields.has("npc") ? "foes" : "allies",
      hidden: fields.get("reveal") === "hidden",
    }));
  }

  const isDrawn = (uuid) => cast.querySelector(`#row-${uuid}:not([data-waiting])`);
  function waiting() {
    const added = [...arriving, ...outbox.waiting().filter(outbox.isSlow)].flatMap(addedBy);
    added.forEach((each) => kinds.set(each.uuid, each.kind));
    return added.filter(({ uuid }) => !isDrawn(uuid));
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function draw({ uuid, name, copy, side, hidden }) {
    const part = (className, ...children) => element("span", { className }, ...children);
    const pick = element("input", { type: "checkbox", className: "unseen", name: "target", value: uuid, id: `pick-${uuid}` });
    pick.setAttribute("form", "tap");
    pick.dataset.name = name;
    const mark = element("i", { className: `side-mark ${side}` });
    const who = part("who", element("b", {}, mark, name), " ", element("small", {}, hidden ? "hidden" : ""));
    const health = part("health", element("small", { className: "sore" }, "waiting to be added"));
    const label = element("label", { className: "cast-row", htmlFor: pick.id }, who, part("armor"), health, part("state"));
    // An empty copy of the headings keeps the columns in line.
    const pools = part("cast-pools", ...[...document.querySelectorAll("#column-names > *")].map(() => element("span")));
    label.append(pools);
    const row = element("li", { id: `row-${uuid}` }, pick, label);
    Object.assign(row.dataset, { waiting: "", side }, copy && { copy });
    return row;
  }

  function show() {
    const added = new Map(waiting().map((each) => [each.uuid, each]));
    let changed = false;
    for (const [uuid, row] of rows) {
      const real = isDrawn(uuid);
      if (real && box(row).checked) box(real).checked = true;
      if (real) rows.delete(uuid);
      if (added.has(uuid) || !(real || row.isConnected)) continue;
      row.remove();
      changed = true;
    }
    for (const [uuid, each] of added) {
      if (!rows.has(uuid) || box(rows.get(uuid)).dataset.name !== each.name) rows.set(uuid, draw(each));
    }
    const wanted = [...added.keys()].map((uuid) => rows.get(uuid));
    if (wanted.some((row) => !row.isConnected)) {
      cast.append(...wanted);
      if (justAdded) cast.lastElementChild.scrollIntoView({ block: "nearest" });
      justAdded = false;
      changed = true;
    }
    document.getElementById("no-cast")?.toggleAttribute("hidden", added.size > 0);
    // Whatever follows the cast after a live update follows these rows too.
    if (changed) htmx.trigger(cast, "htmx:after:swap");
  }

  outbox.onReply((tap, reply) => {
    if (!reply?.saved || !sent(tap).has("newcomer")) return;
    if (outbox.isSlow(tap)) arriving.push(tap);
    setTimeout(() => ((arriving = arriving.filter((each) => each !== tap)), show()), ARRIVING_MS);
    show();
    // Refused while their adding stood refused, these can go now.
    for (const { refused, ...again } of outbox.behind(tap, outbox.setAside())) {
      outbox.dismiss(again.key);
      outbox.add(again);
    }
  });

  // The stream sends only what differs from its own last drawing, which has none of these.
  stream.addEventListener("htmx:before:swap", () => rows.forEach((row) => row.remove()));
  stream.addEventListener("htmx:after:swap", show);
  document.addEventListener("scarbook:outbox", show);
  show();

  return { identify, waiting, kindOf: (uuid) => kinds.get(uuid) };
})();
