// A new question on a player's sheet, or her turn, buzzes the phone where it can, and marks the tab.
(() => {
  const questions = document.getElementById("questions");
  const title = document.title;
  const asked = () => [...questions.querySelectorAll("[id^=ask-] .answers")].map((each) => each.parentElement.id);
  const turn = () => document.querySelector("[data-up]")?.dataset.up;
  const calls = () => [...asked(), turn()].filter(Boolean);
  let known = calls();

  function signal() {
    const now = calls();
    // Browsers allow it only once the page has been touched, and iPhones never do.
    if (now.some((id) => !known.includes(id))) navigator.vibrate?.([200, 100, 200]);
    document.title = [asked().length && `(${asked().length})`, turn() && "Your turn ·", title].filter(Boolean).join(" ");
    known = now;
    document.body.classList.toggle("her-turn", Boolean(turn()));

    const up = document.querySelector("#order .up");
    if (up) up.parentElement.scrollLeft = up.offsetLeft - up.parentElement.clientWidth / 4;
  }

  document.getElementById("stream").addEventListener("htmx:after:swap", signal);
  signal();
})();
