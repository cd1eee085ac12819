// The counting drill: cards shown one at a time. Without this script they lie side by side.

const announcer = document.getElementById("announcer");
const byTouch = matchMedia("(pointer: coarse)");

function pace(parade) {
  const [start, back, check] = ["start", "card-back", "check"].map((id) => document.getElementById(id));
  const cards = [...parade.children];
  let shown = -1;
  let timer = null;

  function show(index) {
    shown = index;
    cards.forEach((card, place) => (card.hidden = place !== index));
    back.hidden = index >= 0;
  }

  function stop(label) {
    clearInterval(timer);
    timer = null;
    start.textContent = label;
  }

  function turn() {
    if (!parade.isConnected) return stop("");
    if (shown + 1 < cards.length) {
      show(shown + 1);
      // A screen reader skips text that has not changed, so every other card ends in a stop.
      announcer.textContent = cards[shown].firstElementChild.getAttribute("aria-label") + ".".repeat(shown % 2);
      return;
    }
    show(-1);
    stop("Show again");
    start.classList.remove("primary");
    check.classList.add("primary");
    check.disabled = false;
    announcer.textContent = "That was the last card.";
    // On a phone the keyboard would cover the buttons that do the same job.
    if (!byTouch.matches) start.form.elements.running.focus();
  }

  start.addEventListener("click", () => {
    if (timer) return stop("Go on");
    start.textContent = "Pause";
    timer = setInterval(turn, 60_000 / parade.dataset.pace);
    turn();
  });
  parade.classList.add("paced");
  start.textContent = "Start";
  start.disabled = false;
  start.classList.add("primary");
  // Until the cards have gone by, unless a refused answer is being corrected.
  check.disabled = !start.form.querySelector(".errorlist");
  check.classList.remove("primary");
  show(-1);
}

function prepare() {
  const parade = document.querySelector("#parade:not(.paced)");
  if (Number(parade?.dataset.pace)) pace(parade);
}

document.addEventListener("htmx:afterSwap", prepare);
prepare();
