// Asking the one endpoint for commands.

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {string} text A dialog or a reason as HTML, or else a few words of acknowledgement.
 * @property {string | null} key Named once the tap's fate is settled.
 * @property {string | null} saved "yes", or "unneeded" if play had gone past it.
 * @property {boolean} streamed The stream will name the key, along with its result.
 * @property {string | null} trouble
 */

/** Read at each request, since signing in again replaces it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * @param {string} url
 * @param {string | null} body With none, it is a GET.
 * @param {AbortSignal} signal
 * @returns {Promise<Reply | null>} Null if no whole answer came.
 */
export async function request(url, body, signal) {
  try {
    const response = await fetch(url, {
      method: body === null ? "GET" : "POST",
      body: body === null ? null : new URLSearchParams(body),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal,
    });
    return {
      status: response.status,
      text: await response.text(),
      key: response.headers.get("Scarbook-Key"),
      saved: response.headers.get("Scarbook-Saved"),
      streamed: response.headers.has("Scarbook-Streamed"),
      trouble: response.headers.get("Scarbook-Trouble"),
    };
  } catch {
    return null;
  }
}
