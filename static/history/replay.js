// The round page: keeping the current step and its cards in view.

const steps = document.getElementById("steps");

// Beside the felt the list scrolls on its own, and the page stays put.
function showStep() {
  steps.scrollTo({ top: steps.querySelector("[aria-current]").offsetTop - steps.clientHeight / 6 });
}

// Below the felt, as on a phone, a step may be chosen while the cards are off screen.
document.addEventListener("htmx:afterSettle", () => {
  showStep();
  document.getElementById("still").scrollIntoView({ block: "nearest" });
});

if (new URLSearchParams(location.search).has("step")) showStep();

const link = document.getElementById("link");
link?.addEventListener("focus", () => link.select());
