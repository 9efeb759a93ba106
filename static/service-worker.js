// Answers for a board or a sheet when the server does not. `views/service_worker.py` puts RELEASE,
// POLICY, SIGN_OUTS and NO_SIGNAL before this.
//
// A page is only ever stored by itself, through keeping.js, so a portal's cannot be. Each has a
// cache of its own, which holds its HTML, a note of when that was last known to be current, and
// its spare dialogs.

const PATIENCE_MS = 3000;
const DOWNLOAD_MS = 20000;
const MOST_PAGES = 12;
const OURS = "scarbook ";
const SHARED = `${OURS}${RELEASE}`;
const PAGES = `${SHARED} `;
const FILES = /<(?:script|link) [^>]*(?:src|href)="(\/static\/[^"]+)"/g;

// Storing

// One change at a time, so that a page cannot slip in behind a sign-out. None waits on the network.
let changes = Promise.resolve();
const inTurn = (change) => (changes = changes.then(change).catch(() => null));

const find = (cacheName, key) => caches.match(key, { cacheName, ignoreVary: true });
const put = async (cacheName, key, response) => (await caches.open(cacheName)).put(key, response);
const noteOf = async (path) => (await find(PAGES + path, "/note"))?.json();
const currentViewer = async () => (await find(SHARED, "/viewer"))?.text();
const filesOf = (html) => [...html.matchAll(FILES)].map((found) => found[1]);

async function deleteCaches(unwanted) {
  await Promise.all((await caches.keys()).filter(unwanted).map((name) => caches.delete(name)));
}

const forgetPages = () => deleteCaches((name) => name.startsWith(PAGES));

async function meet(viewer) {
  if (viewer === (await currentViewer())) return;
  await forgetPages();
  await put(SHARED, "/viewer", new Response(viewer));
}

// The latest first.
async function notes() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PAGES));
  const all = await Promise.all(names.map((name) => noteOf(name.slice(PAGES.length))));
  return all.filter(Boolean).sort((a, b) => b.stored - a.stored);
}

async function missing(files) {
  const held = await Promise.all(files.map((file) => find(SHARED, file)));
  return files.filter((_, index) => !held[index]);
}

// Resolves to the note, if the page is now kept. With no HTML, the page has not changed.
async function keep(path, { viewer, title, heard, ahead, html }) {
  if (viewer !== ((await currentViewer()) ?? viewer)) return null;
  await meet(viewer);
  const before = await noteOf(path);
  if (!html && !before) return null;
  const files = html ? filesOf(html + NO_SIGNAL) : before.files;
  const note = { path, title, heard, ahead, files, stored: Date.now() };
  if (html) await put(PAGES + path, path, new Response(html));
  await put(PAGES + path, "/note", Response.json(note));
  if (!before) for (const old of (await notes()).slice(MOST_PAGES)) await caches.delete(PAGES + old.path);
  return note;
}

// Asking the server

// Null unless the whole answer comes in time. A signal can go half way through one.
async function ask(request, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(request, { signal: giveUp.signal });
    await response.clone().arrayBuffer();
    return response;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// A portal, or a proxy whose server is down, answers too. Only Scarbook names the viewer.
const viewerOf = (response) => response?.headers.get("Scarbook-Viewer");

const downloads = new Map();
function once(address, download) {
  if (!downloads.has(address)) downloads.set(address, download().finally(() => downloads.delete(address)));
  return downloads.get(address);
}

async function keepFile(file) {
  const response = await ask(file, DOWNLOAD_MS);
  if (response?.ok && !response.headers.get("Content-Type")?.includes("html")) await put(SHARED, file, response);
}

async function keepSpares(path, request) {
  const response = await ask(request, DOWNLOAD_MS);
  if (!viewerOf(response)) return null;
  await inTurn(async () => {
    const hers = viewerOf(response) === (await currentViewer()) && (await noteOf(path));
    if (hers && response.ok) await put(PAGES + path, request, response.clone());
  });
  return response;
}

// Answering

const asPage = (html, status) =>
  new Response(html, {
    status,
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY, "Cache-Control": "no-store" },
  });

// A page that lacks one of its scripts would show old wounds without their age.
const isWhole = async (note) => Boolean(note) && !(await missing(note.files)).length;

async function wholePages() {
  const all = await notes();
  const whole = await Promise.all(all.map(isWhole));
  return all.filter((_, index) => whole[index]);
}

async function keptPage(path) {
  const note = await noteOf(path);
  if (!(await isWhole(note))) return null;
  const html = await (await find(PAGES + path, path)).text();
  return asPage(html.replace("<html", `<html data-heard="${Number(note.heard)}" data-ahead="${Number(note.ahead)}"`), 200);
}

async function noSignal() {
  const asText = (text) => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const pages = (await inTurn(wholePages)) || [];
  const links = pages.map(({ path, title }) => `<li><a href="${path}"><b>${asText(title)}</b></a></li>`);
  return asPage(NO_SIGNAL.replace(/(?=<\/ul>)/, () => links.join("")), 503);
}

async function learnFrom(response, path) {
  if (!viewerOf(response)) return;
  await meet(viewerOf(response));
  if (!(await noteOf(path))) return;
  if (response.status === 403) await forgetPages();
  if (response.status === 404) await caches.delete(PAGES + path);
}

async function scarbooksAnswer(request, path) {
  const response = await ask(request, PATIENCE_MS);
  // A redirect cannot be read. It may lead to the sign-in page, or to a portal.
  const end = response?.type === "opaqueredirect" ? await ask(request.url, PATIENCE_MS) : response;
  await inTurn(() => learnFrom(end, path));
  return viewerOf(end) ? response : null;
}

// The home screen leads to a page, and the page asks for its dialogs. One wait does for all three.
let sentOnTo = "";
let openedOffline = "";

async function openPage(request, path) {
  const tried = sentOnTo === path;
  sentOnTo = "";
  const kept = () => inTurn(() => keptPage(path));
  if (await kept()) {
    const fresh = !tried && (await scarbooksAnswer(request, path));
    openedOffline = fresh ? "" : path;
    return fresh || (await kept()) || noSignal();
  }
  const [latest] = (path === "/" && !request.referrer && (await inTurn(wholePages))) || [];
  if (latest) {
    const home = await scarbooksAnswer(request, path);
    if (!home) sentOnTo = latest.path;
    return home || Response.redirect(latest.path);
  }
  // Anything else takes as long as it needs: it may be an export.
  const response = await fetch(request).catch(() => null);
  await inTurn(() => learnFrom(response, path));
  return response || noSignal();
}

async function openSpares(event) {
  const { url, referrer } = event.request;
  const path = new URL(referrer).pathname;
  const fresh = keepSpares(path, event.request);
  event.waitUntil(fresh);
  const kept = await inTurn(() => find(PAGES + path, url));
  const patience = openedOffline === path ? 0 : PATIENCE_MS;
  openedOffline = "";
  const late = new Promise((resolve) => kept && setTimeout(resolve, patience));
  return (await Promise.race([fresh, late])) || kept || Response.error();
}

async function hear(page, message) {
  if (message === "barred") return inTurn(forgetPages);
  const path = new URL(page.url).pathname;
  const note = message.release === RELEASE && (await inTurn(() => keep(path, message)));
  if (note) {
    // What the page fetched before this worker was there to see it.
    const { scripts, spares } = message;
    const files = await missing([...note.files, ...scripts.filter((file) => file.endsWith(RELEASE))]);
    const wanted = files.map((file) => once(file, () => keepFile(file)));
    if (spares && !(await find(PAGES + path, spares))) wanted.push(once(spares, () => keepSpares(path, spares)));
    await Promise.allSettled(wanted);
  }
  page.postMessage({ kept: await isWhole(note) });
}

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(Promise.allSettled(filesOf(NO_SIGNAL).map(keepFile)));
});

addEventListener("activate", (event) => {
  const outdated = (name) => name.startsWith(OURS) && !name.startsWith(SHARED);
  event.waitUntil(deleteCaches(outdated).then(() => clients.claim()));
});

addEventListener("message", (event) => event.waitUntil(hear(event.source, event.data)));

// Whatever gets no `respondWith` goes as it would with no worker: every POST, and every stream.
addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    // Now, since the signal may go before the page that follows a sign-out arrives.
    if (SIGN_OUTS.includes(pathname)) event.waitUntil(inTurn(() => meet("signing out")));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request, pathname));
  } else if (pathname.startsWith("/static/") && searchParams.get("v") === RELEASE) {
    event.respondWith(find(SHARED, request).catch(() => null).then((kept) => kept || fetch(request)));
  } else if (pathname.endsWith("/offline-dialogs/") && request.referrer) {
    event.respondWith(openSpares(event));
  }
});
