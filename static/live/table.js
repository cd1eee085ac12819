// Other people's presses redraw this table at any moment. They must never get in this player's way.

const REACTION_SHOWS_FOR = 3000; // ms
const LONGEST_PRESS = 800;

const table = document.getElementById("table");
const bell = () => table.querySelector("[data-doorbell]");
const isRing = ({ detail }) => detail.requestConfig.verb === "get";

// A redraw waits for moving cards, for a button that is half pressed, and for a pause in typing.

let pressedUntil = 0;
let retry;

const press = () => (pressedUntil = Date.now() + LONGEST_PRESS);
for (const type of ["pointerdown", "input"]) table.addEventListener(type, press);
table.addEventListener("keydown", ({ key }) => key === " " && press());
for (const type of ["click", "pointercancel"]) addEventListener(type, () => (pressedUntil = 0), true);

function mustWait() {
  if (!table.matches(".dealing") && Date.now() >= pressedUntil) return false;
  clearTimeout(retry);
  retry = setTimeout(() => bell().dispatchEvent(new Event("ring")), 80);
  return true;
}

table.addEventListener("htmx:beforeRequest", (event) => {
  if (isRing(event) && mustWait()) event.preventDefault();
});

// The keyboard's place outlasts a redraw, even on a button with no id.

let focused = "";

function selectorOf(element) {
  if (element.id) return `#${element.id}`;
  if (element.matches("summary")) return `#${element.parentElement.id} > summary`;
  return element.name ? `[name="${element.name}"][value="${element.value}"]` : "";
}

function beforeSwap(event) {
  const { activeElement } = document;
  if (isRing(event) && event.detail.shouldSwap && mustWait()) event.detail.shouldSwap = false;
  focused = isRing(event) && table.contains(activeElement) ? selectorOf(activeElement) : "";
}

function refocus() {
  if (focused && document.activeElement === document.body) {
    table.querySelector(focused)?.focus({ preventScroll: true });
  }
}

document.addEventListener("htmx:beforeSwap", beforeSwap, { capture: true });
document.addEventListener("table:still", refocus, { capture: true });

// When only other seats have moved, only they are sent: see templates/live/others.html.

const stream = bell().dataset.doorbell;

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.xhr.getResponseHeader("HX-Reswap") !== "none") return;
  for (const old of table.querySelectorAll(".seat:not(.mine), .clock")) old.remove();
  // What stays has been played already, and must not be played again.
  for (const past of table.querySelectorAll(".prize, [data-paid] > .stake")) past.remove();
  for (const mark of ["dealt", "peeked", "turned", "paid"]) {
    for (const played of table.querySelectorAll(`[data-${mark}]`)) delete played.dataset[mark];
  }
  table.querySelector(".felt").classList.remove("to-pay");
});
table.addEventListener("htmx:afterSwap", () => (bell().dataset.doorbell = stream));

// An open question about removing somebody outlasts a redraw.

let asking;

table.addEventListener("htmx:beforeSwap", () => (asking = table.querySelector(".removal[open]")?.id));
table.addEventListener("htmx:afterSwap", () => document.getElementById(asking)?.setAttribute("open", ""));

// A chime calls back a player who has looked away while the others played.

const isMyTurn = () => Boolean(table.querySelector(".mine.turn"));
const chime = () => table.dispatchEvent(new Event("table:turn", { bubbles: true }));
let wasMyTurn = isMyTurn();

table.addEventListener("table:still", () => {
  if (isMyTurn() && !wasMyTurn) chime();
  wasMyTurn = isMyTurn();
});

// What changes with time alone: the tab's title, reactions, and the warning before a seat is freed.

let timers = [];

function showTitle() {
  // While the cards are moving, whose turn it is would give a bust away.
  if (table.matches(".dealing")) return;
  const seconds = table.querySelector(".countdown")?.textContent;
  const title = table.querySelector("#idle:not([hidden])") ? "Still there?" : bell().dataset.title;
  document.title = `${seconds ? `${seconds} s · ` : ""}${title} · Blackjack`;
}

function warn(notice) {
  notice.hidden = false;
  document.getElementById("announcer").textContent = notice.firstElementChild.textContent;
  chime();
}

function startTimers() {
  timers.forEach(clearTimeout);
  const reactions = [...table.querySelectorAll(".reaction")];
  timers = reactions.map((it) => setTimeout(() => it.remove(), REACTION_SHOWS_FOR));
  const idle = document.getElementById("idle");
  if (idle) timers.push(setTimeout(warn, idle.dataset.after, idle));
}

table.addEventListener("htmx:afterSwap", startTimers);
table.addEventListener("table:still", showTitle);
setInterval(showTitle, 250);
startTimers();
