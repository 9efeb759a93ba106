// Answers for a board or a sheet when the server does not. It is a classic script, since
// Firefox 121 has no module workers. `views/service_worker.py` sets `self.given` before it.
//
// A page is only ever stored by itself, through page-cache.js, so a portal's cannot be. Each has a
// cache of its own, which holds its HTML, its `PageInfo` and its offline dialogs.

/**
 * @typedef {object} Given
 * @property {string} RELEASE
 * @property {string} STATIC_PATH What the paths of this release's files start with.
 * @property {string} POLICY The Content-Security-Policy.
 * @property {string[]} SIGN_OUTS The paths that sign out.
 * @property {string} NO_SIGNAL The HTML that stands in for a page that is not kept.
 *
 * @typedef {object} PageMessage
 * @property {string} staticPath
 * @property {string} viewer
 * @property {string} title
 * @property {number} heard When the page last heard from the server.
 * @property {number} ahead How far the server's clock was ahead, in ms.
 * @property {string} html Empty if the page has not changed.
 * @property {string[]} loadedFiles
 * @property {string} offlineDialogs Their address, once the page has fetched them.
 *
 * @typedef {object} PageInfo
 * @property {string} path
 * @property {string} title
 * @property {number} heard
 * @property {number} ahead
 * @property {string[]} files Those that its HTML names, which include imported modules.
 * @property {number} stored
 */

const worker = /** @type {ServiceWorkerGlobalScope & {given: Given}} */ (
  /** @type {unknown} */ (self)
);
const { RELEASE, STATIC_PATH, POLICY, SIGN_OUTS, NO_SIGNAL } = worker.given;

const PAGE_TIMEOUT_MS = 3000;
const DOWNLOAD_TIMEOUT_MS = 20000;
const MAX_PAGES = 12;
// Every release's caches start with this, which is how the next one finds them to delete.
const CACHE_PREFIX = "scarbook ";
const SHARED_CACHE = `${CACHE_PREFIX}${RELEASE}`;
const PAGE_CACHE_PREFIX = `${SHARED_CACHE} `;
const FILES = /<(?:script|link) [^>]*(?:src|href)="(\/static\/[^"]+)"/g;

// Storing

/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

/**
 * One task at a time, so that a page cannot slip in behind a sign-out. None waits on the network.
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T | null>} Null if it failed, as when storage is full.
 */
function enqueue(task) {
  const result = lastTask.then(task).catch(() => null);
  lastTask = result;
  return result;
}

/** @param {string} path */
const cacheOf = (path) => PAGE_CACHE_PREFIX + path;

/** @type {(cacheName: string, key: RequestInfo) => Promise<Response | undefined>} */
const find = (cacheName, key) => caches.match(key, { cacheName, ignoreVary: true });

/** @type {(cacheName: string, key: RequestInfo, response: Response) => Promise<void>} */
const put = async (cacheName, key, response) => (await caches.open(cacheName)).put(key, response);

/** @type {(path: string) => Promise<PageInfo | undefined>} */
const infoOf = async (path) => (await find(cacheOf(path), "/info"))?.json();

const currentViewer = async () => (await find(SHARED_CACHE, "/viewer"))?.text();

/** @param {string} html */
const filesOf = (html) => [...html.matchAll(FILES)].map((found) => found[1]);

/** @param {(name: string) => boolean} unwanted */
async function deleteCaches(unwanted) {
  await Promise.all((await caches.keys()).filter(unwanted).map((name) => caches.delete(name)));
}

const deletePages = () => deleteCaches((name) => name.startsWith(PAGE_CACHE_PREFIX));

/** @param {string} viewer */
async function setViewer(viewer) {
  if (viewer === (await currentViewer())) return;
  await deletePages();
  await put(SHARED_CACHE, "/viewer", new Response(viewer));
}

/** The latest first. */
async function storedPages() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PAGE_CACHE_PREFIX));
  const pages = await Promise.all(
    names.map((name) => infoOf(name.slice(PAGE_CACHE_PREFIX.length))),
  );
  return pages.filter((page) => page !== undefined).sort((a, b) => b.stored - a.stored);
}

/** @param {string[]} files */
async function missing(files) {
  const stored = await Promise.all(files.map((file) => find(SHARED_CACHE, file)));
  return files.filter((_, index) => !stored[index]);
}

/**
 * @param {string} path
 * @param {PageMessage} message
 * @returns {Promise<PageInfo | null>} Null if the page was not stored.
 */
async function storePage(path, { viewer, title, heard, ahead, html }) {
  if (viewer !== ((await currentViewer()) ?? viewer)) return null;
  await setViewer(viewer);
  const before = await infoOf(path);
  const files = html ? filesOf(html + NO_SIGNAL) : before?.files;
  if (!files) return null;
  const info = { path, title, heard, ahead, files, stored: Date.now() };
  if (html) await put(cacheOf(path), path, new Response(html));
  // Safari 16 has no `Response.json()`.
  await put(cacheOf(path), "/info", new Response(JSON.stringify(info)));
  if (!before) {
    for (const old of (await storedPages()).slice(MAX_PAGES))
      await caches.delete(cacheOf(old.path));
  }
  return info;
}

// Asking the server

/**
 * Null unless the whole response comes in time. A signal can go half way through one.
 * @param {RequestInfo} request
 * @param {number} timeout
 */
async function fetchWithin(request, timeout) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(request, { signal: controller.signal });
    await response.clone().arrayBuffer();
    return response;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A portal, or a proxy whose server is down, answers too. Only Scarbook names the viewer.
 * @param {Response | null} response
 */
const viewerOf = (response) => response?.headers.get("Scarbook-Viewer");

/** @type {Map<string, Promise<unknown>>} */
const downloads = new Map();

/**
 * Joins a download of that address, if one is under way.
 * @param {string} address
 * @param {() => Promise<unknown>} download
 */
function downloadOnce(address, download) {
  const running = downloads.get(address) ?? download().finally(() => downloads.delete(address));
  downloads.set(address, running);
  return running;
}

/** @param {string} file */
async function storeFile(file) {
  const response = await fetchWithin(file, DOWNLOAD_TIMEOUT_MS);
  // No static file is HTML, and a portal's answer is.
  if (response?.ok && !response.headers.get("Content-Type")?.includes("html")) {
    await put(SHARED_CACHE, file, response);
  }
}

/**
 * @param {string} path The page that they belong to.
 * @param {RequestInfo} request
 */
async function storeOfflineDialogs(path, request) {
  const response = await fetchWithin(request, DOWNLOAD_TIMEOUT_MS);
  if (!response || !viewerOf(response)) return null;
  await enqueue(async () => {
    const sameViewer = viewerOf(response) === (await currentViewer());
    if (response.ok && sameViewer && (await infoOf(path))) {
      await put(cacheOf(path), request, response.clone());
    }
  });
  return response;
}

// Answering

/**
 * @param {string} html
 * @param {number} status
 */
function pageResponse(html, status) {
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
  };
  return new Response(html, { status, headers });
}

/**
 * A page that lacks one of its scripts would show old wounds without their age.
 * @param {PageInfo} info
 */
const isComplete = async (info) => (await missing(info.files)).length === 0;

async function completePages() {
  const pages = await storedPages();
  const complete = await Promise.all(pages.map(isComplete));
  return pages.filter((_, index) => complete[index]);
}

/** @param {string} path */
async function keptPage(path) {
  const info = await infoOf(path);
  const stored = info && (await isComplete(info)) && (await find(cacheOf(path), path));
  if (!stored) return null;
  const age = `data-heard="${Number(info.heard)}" data-ahead="${Number(info.ahead)}"`;
  return pageResponse((await stored.text()).replace("<html", `<html ${age}`), 200);
}

/** @param {string} text */
const escapeHtml = (text) => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

async function noSignalPage() {
  const links = ((await enqueue(completePages)) ?? []).map(
    ({ path, title }) => `<li><a href="${path}"><b>${escapeHtml(title)}</b></a></li>`,
  );
  const html = NO_SIGNAL.replace("</ul>", (end) => links.join("") + end);
  return pageResponse(html, 503);
}

/**
 * Deletes whatever the response shows that this browser may no longer see.
 * @param {Response | null} response
 * @param {string} path
 */
async function checkAccess(response, path) {
  const viewer = viewerOf(response);
  if (!response || !viewer) return;
  await setViewer(viewer);
  if (!(await infoOf(path))) return;
  if (response.status === 403) await deletePages();
  if (response.status === 404) await caches.delete(cacheOf(path));
}

/**
 * Null unless Scarbook itself answers, and in time.
 * @param {Request} request
 * @param {string} path
 */
async function fetchPage(request, path) {
  const response = await fetchWithin(request, PAGE_TIMEOUT_MS);
  // A redirect cannot be read. It may lead to the sign-in page, or to a portal.
  const redirected = response?.type === "opaqueredirect";
  const final = redirected ? await fetchWithin(request.url, PAGE_TIMEOUT_MS) : response;
  await enqueue(() => checkAccess(final, path));
  return viewerOf(final) ? response : null;
}

// The home screen leads to a page, and the page asks for its dialogs. One wait does for all three.
let redirectedTo = "";
let openedOffline = "";

/**
 * @param {Request} request
 * @param {string} path
 */
async function openPage(request, path) {
  const alreadyWaited = redirectedTo === path;
  redirectedTo = "";
  const kept = () => enqueue(() => keptPage(path));
  if (await kept()) {
    const fresh = !alreadyWaited && (await fetchPage(request, path));
    openedOffline = fresh ? "" : path;
    return fresh || (await kept()) || noSignalPage();
  }
  const fromHomeScreen = path === "/" && !request.referrer;
  const [latest] = (fromHomeScreen && (await enqueue(completePages))) || [];
  if (latest) {
    const home = await fetchPage(request, path);
    if (!home) redirectedTo = latest.path;
    return home || Response.redirect(latest.path);
  }
  // Anything else takes as long as it needs: it may be an export.
  const response = await fetch(request).catch(() => null);
  await enqueue(() => checkAccess(response, path));
  return response || noSignalPage();
}

/** @param {Request} request */
async function openFile(request) {
  return (await find(SHARED_CACHE, request).catch(() => null)) || fetch(request);
}

/** @param {FetchEvent} event */
async function openOfflineDialogs(event) {
  const { url, referrer } = event.request;
  const path = new URL(referrer).pathname;
  const fresh = storeOfflineDialogs(path, event.request);
  event.waitUntil(fresh);
  const kept = await enqueue(() => find(cacheOf(path), url));
  const timeout = openedOffline === path ? 0 : PAGE_TIMEOUT_MS;
  openedOffline = "";
  /** @type {Promise<void>} */
  const timedOut = new Promise((resolve) => kept && setTimeout(resolve, timeout));
  return (await Promise.race([fresh, timedOut])) || kept || Response.error();
}

/**
 * Resolves to whether the page can now open with no signal.
 * @param {string} path
 * @param {PageMessage} message
 */
async function keep(path, message) {
  // A page of another release may still be open.
  if (message.staticPath !== STATIC_PATH) return false;
  const info = await enqueue(() => storePage(path, message));
  if (!info) return false;
  const { loadedFiles, offlineDialogs } = message;
  const files = await missing([...new Set([...info.files, ...loadedFiles])]);
  const wanted = files.map((file) => downloadOnce(file, () => storeFile(file)));
  if (offlineDialogs && !(await find(cacheOf(path), offlineDialogs))) {
    wanted.push(downloadOnce(offlineDialogs, () => storeOfflineDialogs(path, offlineDialogs)));
  }
  await Promise.allSettled(wanted);
  return isComplete(info);
}

/**
 * @param {Client} page
 * @param {PageMessage | "barred"} message
 */
async function receive(page, message) {
  if (message === "barred") await enqueue(deletePages);
  else page.postMessage({ kept: await keep(new URL(page.url).pathname, message) });
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(Promise.allSettled(filesOf(NO_SIGNAL).map(storeFile)));
});

worker.addEventListener("activate", (event) => {
  /** @param {string} name */
  const outdated = (name) => name.startsWith(CACHE_PREFIX) && !name.startsWith(SHARED_CACHE);
  event.waitUntil(deleteCaches(outdated).then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  event.waitUntil(receive(/** @type {Client} */ (event.source), event.data));
});

// Whatever gets no `respondWith` goes as it would with no worker: every POST, and every stream.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    // Now, since the signal may go before the page that follows a sign-out arrives.
    if (SIGN_OUTS.includes(pathname)) event.waitUntil(enqueue(() => setViewer("signing out")));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request, pathname));
  } else if (pathname.startsWith(STATIC_PATH)) {
    event.respondWith(openFile(request));
  } else if (pathname.endsWith("/offline-dialogs/") && request.referrer) {
    event.respondWith(openOfflineDialogs(event));
  }
});
