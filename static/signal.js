// A new question on a player's sheet buzzes the phone, where it can, and marks the tab.
(() => {
  const questions = document.getElementById("questions");
  const title = document.title;
  const open = () => [...questions.querySelectorAll("[id^=ask-] .answers")].map((each) => each.parentElement.id);
  let known = open();

  function signal() {
    const now = open();
    // Browsers allow it only once the page has been touched, and iPhones never do.
    if (now.some((id) => !known.includes(id))) navigator.vibrate?.([200, 100, 200]);
    document.title = now.length ? `(${now.length}) ${title}` : title;
    known = now;
  }

  document.getElementById("stream").addEventListener("htmx:after:swap", signal);
  signal();
})();
