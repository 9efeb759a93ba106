// One press counts once: the second half of a double tap is ignored, and each press has its own key.
window.presses = (() => {
  const DOUBLE_MS = 400;
  const FINGER_PX = 30;
  const ARMING_MS = 450;

  // The first half may have closed a dialog, loaded this page or raised the weapons under the finger,
  // so the second could land anywhere.
  const PRESSED = "button, label.cast-row, #cast [name=target]";
  let onButton = true;
  let touched = { at: 0 };
  function ignoreEcho(event) {
    if (event.detail > 1 && onButton) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail) {
      onButton = Boolean(event.target.closest(PRESSED));
    }
  }
  addEventListener("mousedown", ignoreEcho, true);
  addEventListener("click", ignoreEcho, true);
  // Not every phone counts its taps.
  addEventListener("touchend", (event) => {
    const { clientX: x, clientY: y } = event.changedTouches[0];
    const echo = Date.now() - touched.at < DOUBLE_MS && Math.hypot(x - touched.x, y - touched.y) < FINGER_PX;
    if (echo && event.cancelable) event.preventDefault();
    else touched = { x, y, at: event.target.closest(PRESSED) ? Date.now() : 0 };
  });

  // What has just appeared ignores taps for a moment, since they were meant for what was there.
  function arm(element) {
    element.dataset.arming = "";
    clearTimeout(element.armed);
    element.armed = setTimeout(() => delete element.dataset.arming, ARMING_MS);
  }

  // crypto.randomUUID needs HTTPS, which a laptop in a park does not have.
  const newKey = () =>
    [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
  // Read at each press, since signing in again replaces it.
  const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] || "";

  // Sending the same thing again, with no answer yet, is still the same press.
  let unanswered = {};
  const answered = () => (unanswered = {});
  addEventListener("pageshow", ({ persisted }) => {
    answered();
    // Safari keeps a page for Back despite `no-store`. A live one catches up by itself.
    if (persisted && !document.getElementById("stream")) location.reload();
  });

  function put(form, name, value) {
    const input = form.querySelector(`[name=${name}]`) || form.appendChild(document.createElement("input"));
    Object.assign(input, { type: "hidden", name, value });
  }

  function stamp({ target: form, submitter }) {
    if (form.getAttribute("method") !== "post") return;
    put(form, "csrfmiddlewaretoken", token());
    put(form, "key", "");
    const sent = JSON.stringify([submitter?.name, submitter?.value, ...new FormData(form)], (_, value) =>
      value instanceof File ? [value.name, value.size] : value,
    );
    if (unanswered.form !== form || unanswered.sent !== sent) unanswered = { form, sent, key: newKey() };
    put(form, "key", unanswered.key);
  }
  addEventListener("submit", stamp, true);

  return { token, answered, arm };
})();
