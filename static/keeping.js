// Hands the service worker a copy of a board or a sheet, as the server last drew it.
// It must run before any other deferred script: what they add to the page is not the server's.
(() => {
  const workers = navigator.serviceWorker;
  if (!workers || !window.htmx) return;

  const GATHER_MS = 100;
  const stream = document.getElementById("stream");
  const root = document.documentElement;
  const { worker, viewer } = document.currentScript.dataset;
  const release = new URL(document.currentScript.src).searchParams.get("v");
  const title = document.title.replace(/ · Scarbook$/, "");

  const copy = document.cloneNode(true);
  for (const name of ["class", "data-heard", "data-ahead"]) copy.documentElement.removeAttribute(name);
  copy.querySelectorAll(".notice[role=status]").forEach((message) => message.remove());
  // With no digest, it will be sent the whole page as it reconnects.
  copy.getElementById("stream").dataset.drawn = "";

  let heard = 0;
  let changed = true;
  let spares = "";
  let timer = null;

  function follow(html) {
    const message = Object.assign(copy.createElement("template"), { innerHTML: html });
    for (const part of message.content.children) {
      const target = copy.querySelector(part.getAttribute("hx-target"));
      if (part.getAttribute("hx-swap") === "innerMorph") target?.replaceChildren(...part.childNodes);
      else target?.replaceWith(...part.childNodes);
    }
    changed = true;
  }

  function handOver() {
    clearTimeout(timer);
    timer = null;
    if (!heard || !workers.controller) return;
    const html = changed ? `<!DOCTYPE html>${copy.documentElement.outerHTML}` : "";
    // Some are added only once they are needed.
    const scripts = [...document.scripts].map((script) => script.getAttribute("src")).filter(Boolean);
    workers.controller.postMessage({ release, viewer, title, heard, ahead: countdowns.ahead(), html, scripts, spares });
    changed = false;
  }
  const soon = () => (timer ??= setTimeout(handOver, GATHER_MS));

  stream.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    if (message.event === "barred") return;
    if (!message.event) follow(message.data);
    heard = Date.now();
    soon();
  });
  addEventListener("pagehide", () => timer && handOver());

  document.addEventListener("scarbook:barred", () => {
    heard = 0;
    root.classList.remove("kept");
    workers.controller?.postMessage("barred");
  });

  new PerformanceObserver((fetched) => {
    const found = fetched.getEntries().find(({ name }) => new URL(name).pathname.endsWith("/offline-dialogs/"));
    if (!found || found.name === spares) return;
    spares = found.name;
    soon();
  }).observe({ type: "resource", buffered: true });

  root.classList.toggle("kept", "heard" in root.dataset);
  workers.onmessage = ({ data: { kept } }) => {
    root.classList.toggle("kept", kept && heard > 0);
    changed ||= !kept;
  };
  workers.addEventListener("controllerchange", () => {
    changed = true;
    soon();
  });
  // A browser may refuse, as in a private window. The page is then as it is over plain HTTP.
  const register = () => workers.controller || workers.register(worker).catch(() => {});
  document.addEventListener("scarbook:live", register);
})();
