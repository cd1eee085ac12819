// The chart is one stop for the Tab key, and the arrow keys move within it.

const squares = [...document.querySelectorAll("a.square")];
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

function makeTabStop(stop) {
  for (const square of squares) square.tabIndex = square === stop ? 0 : -1;
}

function mark(chosen) {
  for (const square of squares) square.ariaCurrent = square === chosen ? "true" : null;
}

makeTabStop(squares.find((square) => square.ariaCurrent) ?? squares[0]);

for (const [index, square] of squares.entries()) {
  square.addEventListener("focus", () => makeTabStop(square));
  square.addEventListener("click", () => mark(square));
  square.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    squares[index + STEPS[event.key]]?.focus();
  });
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.closes) return;
  mark(null);
  document.getElementById(target.dataset.closes).focus();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector("[data-closes]")?.click();
});

// On a phone the values slide up over the chart, and must not hide their own square.
document.addEventListener("htmx:afterSettle", () => {
  document.querySelector(".square[aria-current]")?.scrollIntoView({ block: "nearest" });
});

const printButton = document.getElementById("print");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => print());
}
