// Hands the service worker a copy of a board or a sheet, as the server last drew it.

const BATCH_MS = 100;
const STATIC_URL = new URL("..", import.meta.url);

/**
 * Call this before anything changes the page: what scripts add to it is not the server's.
 * @param {object} options
 * @param {() => number} options.clockAhead How far the server's clock is ahead of ours, in ms.
 * @param {(kept: boolean) => void} options.onKept Told whenever the page starts or stops being
 *   able to reload with no signal. A page that came from the cache is told at once.
 */
export function keepPage({ clockAhead, onKept }) {
  const workers = navigator.serviceWorker;
  const stream = document.getElementById("stream");
  const { worker, viewer } = document.body.dataset;
  if (!workers || !stream || !worker || !viewer) return;

  const root = document.documentElement;
  const title = document.title.replace(/ · Scarbook$/, "");
  const copy = copyPage();
  /** @type {Set<string>} */
  const loadedFiles = new Set();
  let offlineDialogs = "";
  let heard = 0;
  let changed = true;
  let mayRegister = true;
  let timer = 0;

  /** @param {boolean} kept */
  function setKept(kept) {
    if (kept === root.classList.contains("kept")) return;
    root.classList.toggle("kept", kept);
    onKept(kept);
  }

  function send() {
    clearTimeout(timer);
    timer = 0;
    if (!heard || !workers.controller) return;
    // The worker's `PageMessage`.
    workers.controller.postMessage({
      staticPath: STATIC_URL.pathname,
      viewer,
      title,
      heard,
      ahead: clockAhead(),
      html: changed ? `<!DOCTYPE html>${copy.documentElement.outerHTML}` : "",
      loadedFiles: [...loadedFiles],
      offlineDialogs,
    });
    changed = false;
  }

  function sendSoon() {
    timer ||= window.setTimeout(send, BATCH_MS);
  }

  stream.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    if (message.event === "barred") return;
    if (!message.event) {
      applyUpdate(copy, message.data);
      changed = true;
    }
    heard = Date.now();
    sendSoon();
    // A browser may refuse, as in a private window. The page is then as it is over plain HTTP.
    if (mayRegister && !workers.controller) workers.register(worker).catch(() => {});
    mayRegister = false;
  });
  // The signal may have gone while the worker was being fetched.
  stream.addEventListener("htmx:sse:after:connection", () => {
    mayRegister = true;
  });
  stream.addEventListener("barred", () => {
    heard = 0;
    workers.controller?.postMessage("barred");
    setKept(false);
  });
  addEventListener("pagehide", () => timer && send());

  // The worker may not have been there to see these requests.
  new PerformanceObserver((requests) => {
    for (const { name } of requests.getEntries()) {
      const { pathname } = new URL(name);
      if (name.startsWith(STATIC_URL.href)) loadedFiles.add(pathname);
      else if (pathname.endsWith("/offline-dialogs/")) offlineDialogs = name;
      else continue;
      sendSoon();
    }
  }).observe({ type: "resource", buffered: true });

  workers.onmessage = (/** @type {MessageEvent<{kept: boolean}>} */ { data: { kept } }) => {
    changed ||= !kept;
    setKept(kept && heard > 0);
  };
  workers.addEventListener("controllerchange", () => {
    changed = true;
    sendSoon();
  });
  setKept("heard" in root.dataset);
}

function copyPage() {
  const copy = /** @type {Document} */ (document.cloneNode(true));
  for (const name of ["class", "data-heard", "data-ahead"]) {
    copy.documentElement.removeAttribute(name);
  }
  for (const notice of copy.querySelectorAll(".notice[role=status]")) notice.remove();
  // With no digest, it will be sent the whole page as it reconnects.
  copy.getElementById("stream")?.setAttribute("data-drawn", "");
  return copy;
}

/**
 * Does to the copy what htmx has just done to the page.
 * @param {Document} copy
 * @param {string} html
 */
function applyUpdate(copy, html) {
  const update = copy.createElement("template");
  update.innerHTML = html;
  for (const part of update.content.children) {
    const selector = part.getAttribute("hx-target");
    const target = selector ? copy.querySelector(selector) : null;
    if (part.getAttribute("hx-swap") === "innerMorph") target?.replaceChildren(...part.childNodes);
    else target?.replaceWith(...part.childNodes);
  }
}
