// Joining htmx's event stream to the connection.

import { get } from "../dom.js";

/** @import { Connection } from "../connection.js" */

export const stream = get("#stream");

/** @param {Connection} connection */
export function followStream(connection) {
  /** @type {SseConnection | null} */
  let open = null;
  stream.addEventListener("htmx:sse:after:connection", ({ detail }) => {
    open = detail.connection;
    connection.streamOpened();
  });

  // A browser has six connections to a server. htmx gives one up when its tab is hidden, but not
  // if the tab was opened in the background.
  for (const connecting of ["htmx:before:request", "htmx:sse:before:connection"]) {
    stream.addEventListener(connecting, (event) => document.hidden && event.preventDefault());
  }
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || htmx.trigger(stream, "shown"),
  );

  // The server need not send again what the page shows. Each heartbeat says what that is.
  /** @type {Record<string, string>} */
  let headers = { "Scarbook-Drawn": stream.dataset.drawn ?? "" };
  stream.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    headers = Object.assign(ctx.request.headers, { "Scarbook-Drawn": headers["Scarbook-Drawn"] });
  });

  // htmx does not notice a stream that has gone silent. Cancelling it makes htmx reconnect.
  function dropIfSilent() {
    if (connection.isSilent) open?.reader?.cancel();
    return connection.isSilent;
  }
  setInterval(dropIfSilent, 1000);
  // What a frozen tab finds waiting as it wakes is of any age, and does not make the page live.
  stream.addEventListener("htmx:sse:before:message", (event) => {
    if (!dropIfSilent()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  stream.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    const isBeat = message.event === "beat";
    headers["Scarbook-Drawn"] = (isBeat && message.data.split(" ")[1]) || "";
    connection.heard({ isBeat });
  });
  for (const failure of /** @type {const} */ ([
    "htmx:sse:error",
    "htmx:error",
    "htmx:response:error",
  ])) {
    stream.addEventListener(failure, ({ detail }) => {
      connection.streamFailed(detail.status ?? detail.ctx?.response?.status);
    });
  }
}

/**
 * @param {string} name "" for an update, once it is on the page.
 * @param {(data: string) => void} listener
 */
export function onMessage(name, listener) {
  stream.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    if (message.event === name) listener(message.data);
  });
}

/**
 * An update holds only what differs from the server's last drawing, so that must be there to take it.
 * @param {() => void} listener
 */
export function beforeUpdate(listener) {
  stream.addEventListener(
    "htmx:sse:before:message",
    ({ detail }) => detail.message.event || listener(),
  );
}
