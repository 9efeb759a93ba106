// A browser keeps taps by address. When the server's address changes, a link carries them to the
// new one, in its fragment, which is never sent. There they wait until their maker agrees.

import { MOST_WAITING, TRIED_ELSEWHERE } from "./queue.js";

/** @import { TapList } from "./list.js" */
/** @import { Tap } from "./queue.js" */

const PREFIX = "#taps=";
const OWN_ENDPOINT = /^(\/[\w-]+)+\/commands\/$/;

/**
 * The same page at a typed address. With no port, the server has kept its own.
 * @param {string} typed
 * @param {URL} here
 * @returns {URL | null}
 */
export function pageAt(typed, here) {
  const hasScheme = /^https?:\/\//i.test(typed.trim());
  try {
    const { origin } = new URL(hasScheme ? typed.trim() : `${here.protocol}//${typed.trim()}`);
    const page = new URL(here.pathname, origin);
    if (!hasScheme) page.port ||= here.port;
    return page.origin === here.origin ? null : page;
  } catch {
    return null;
  }
}

/**
 * @param {Tap[]} taps
 * @param {string} proof
 */
export function fragmentFor(taps, proof) {
  const carried = taps.map(({ key, member, url, body, label, brief, made }) => {
    return { key, member, url, body, label, brief, made };
  });
  return PREFIX + encodeURIComponent(JSON.stringify({ proof, taps: carried }));
}

/**
 * @param {string} fragment
 * @param {TapList} list
 * @returns {Promise<"none" | "unreadable" | "unstored" | "stored">}
 */
export async function receive(fragment, list) {
  if (!fragment.startsWith(PREFIX)) return "none";
  const taps = read(fragment);
  if (!taps) return "unreadable";
  await list.refresh();
  const known = new Set(list.all().map(({ key }) => key));
  const stored = await Promise.all(
    taps.filter(({ key }) => !known.has(key)).map((tap) => list.add(tap)),
  );
  return stored.every(Boolean) ? "stored" : "unstored";
}

/**
 * Anyone can write a link, so only these fields are taken, and only as text.
 * @param {string} fragment
 * @returns {Omit<Tap, "order">[] | null}
 */
function read(fragment) {
  try {
    const { proof, taps } = JSON.parse(decodeURIComponent(fragment.slice(PREFIX.length)));
    if (taps.length > MOST_WAITING) return null;
    return [...taps].map(({ key, member, url, body, label, brief, made }) => {
      const texts = { key, member, url, body, label, brief, offered: proof };
      const isText = Object.values(texts).every((each) => each && typeof each === "string");
      if (!(isText && Number.isInteger(made) && OWN_ENDPOINT.test(url))) throw new TypeError();
      return { ...texts, made, held: true, tried: TRIED_ELSEWHERE };
    });
  } catch {
    return null;
  }
}

/**
 * Those that came in links: the ones that this page may send, and the rest.
 * @param {TapList} list
 * @param {{member: string, proof: string}} page
 */
export function offers(list, { member, proof }) {
  const offered = list.all().filter((tap) => tap.offered);
  const own = offered.filter((tap) => tap.member === member && tap.offered === proof);
  return { own, foreign: offered.filter((tap) => !own.includes(tap)) };
}
