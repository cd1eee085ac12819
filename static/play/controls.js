// Reasons for moves that are not allowed, and what outlasts a redraw: the focus and open sheets.

const table = document.getElementById("table");
const byId = (id) => document.getElementById(id);

// Say what is wrong in the line above the buttons. With no text, put back what it said before.
let before = null;
function say(text) {
  const word = byId("word");
  if (!text) return before && word.replaceChildren(...before);
  before ??= [...word.childNodes];
  const problem = { id: "problem", className: "problem", textContent: text };
  const hint = word.querySelectorAll("#hint");
  word.replaceChildren(Object.assign(document.createElement("span"), problem), ...hint);
  byId("announcer").textContent = text;
}

table.addEventListener("table:problem", ({ detail }) => say(detail));

table.addEventListener("click", (event) => {
  const move = event.target.closest("[name=why]");
  if (!move) return;
  event.preventDefault();
  say(move.title);
});

// A redraw takes away the pressed button, and the focus with it.
table.addEventListener("table:still", () => {
  if (!document.activeElement.matches("body, #moves, #shuffle, #hint, [name=why]")) return;
  const next = byId("ended") ?? byId("insurance") ?? byId("deal") ?? byId("moves");
  next?.focus({ preventScroll: true });
});

// A redraw leaves an open sheet open. A press in a sheet shuts it, except in the list of seats.
let opened;
table.addEventListener("submit", ({ submitter }) =>
  submitter?.closest(".popup:not(#people)")?.removeAttribute("open"),
);
table.addEventListener("htmx:beforeSwap", () => (opened = table.querySelector(".popup[open]")?.id));

table.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table) return;
  before = null;
  for (const notice of document.querySelectorAll(".room > .notice")) notice.remove();
  if (opened) byId(opened)?.toggleAttribute("open", true);
});

// When the clock ends a hand, Deal comes where Stand was. A tap meant for Stand must not bet.
const LATE_TAP = 800; // ms
let dealFrom = 0;

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const unasked = detail.shouldSwap && detail.requestConfig.verb === "get";
  if (unasked && table.querySelector("#stand, #decline")) dealFrom = Date.now() + LATE_TAP;
});

table.addEventListener("click", (event) => {
  if (event.detail && event.target.id === "deal" && Date.now() < dealFrom) event.preventDefault();
});
