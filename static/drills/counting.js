// The counting drill: cards shown one at a time, and counts entered by touch.
// Without this script the cards lie side by side.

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
  start.hidden = false;
  // Until the cards have gone by, unless a refused answer is being corrected.
  check.disabled = !start.form.querySelector(".errorlist");
  show(-1);
}

function prepare() {
  for (const button of document.querySelectorAll("[data-step]")) button.hidden = false;
  // Stepping starts from 0. It is only a placeholder, so that typing replaces it.
  if (byTouch.matches) for (const field of document.querySelectorAll(".stepper input")) field.placeholder = 0;
  const parade = document.querySelector("#parade:not(.paced)");
  if (Number(parade?.dataset.pace)) pace(parade);
}

function step(field, by) {
  field.value = (parseInt(field.value.replace("−", "-")) || 0) + by;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(target.parentNode.querySelector("input"), Number(target.dataset.step));
  if (target.matches(".stepper input")) target.select();
  if (target.id !== "check") return;
  for (const field of target.form.querySelectorAll(".stepper input")) field.value ||= field.placeholder;
});

document.addEventListener("keydown", (event) => {
  const field = event.target.closest(".stepper input");
  if (!field) return;
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const trueCount = field.form.elements.true;
  if (by) step(field, by);
  else if (event.key === "Enter" && field !== trueCount && !trueCount.value) trueCount.focus();
  else return;
  event.preventDefault();
});

document.addEventListener("htmx:afterSwap", prepare);
prepare();
