// Chips, Undo and ×2, and the client seed. Without JavaScript, play/display/typed.py does this.

const table = document.getElementById("table");
const byId = (id) => document.getElementById(id);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const TALLEST_STACK = 8;

// The bet as the player has made it so far, step by step. While there are no steps, the circle
// shows the bet on offer, which the first chip replaces.
let steps = [];
let seed = null; // as typed

const amountOf = (typed) => Math.floor(Number(typed.replace(/[$,\s]/g, ""))) || 0;

function chipsFor(amount) {
  const rack = [...table.querySelectorAll(".rack .chip")].map(({ value }) => Number(value));
  const chips = [];
  for (const chip of rack.reverse()) {
    for (; amount >= chip && chips.length < TALLEST_STACK; amount -= chip) chips.push(chip);
  }
  return chips;
}

const stepFor = (typed) => ({ typed, chips: chipsFor(amountOf(typed)) });

function show() {
  const bet = byId("bet");
  const { typed, chips } = steps.at(-1) ?? stepFor(bet.defaultValue);
  const draw = (chip) => Object.assign(document.createElement("i"), { className: `chip chip-${chip}` });
  if (bet.value !== typed) bet.value = typed;
  byId("ring").classList.toggle("offered", !steps.length);
  byId("ring").firstElementChild.replaceChildren(...chips.slice(-TALLEST_STACK).map(draw));
}

function raise(button) {
  const [bet, last] = [byId("bet"), steps.at(-1)];
  const most = Number(bet.dataset.most);
  const doubling = button.value === "double";
  const before = doubling || last ? amountOf(bet.value) : 0;
  const wanted = before + (doubling ? before : Number(button.value));
  if (wanted > most) say(`The most you can bet is $${most.toLocaleString("en")}.`);
  if (Math.min(wanted, most) === before) return;
  if (doubling || wanted > most) steps.push(stepFor(String(Math.min(wanted, most))));
  else steps.push({ typed: String(wanted), chips: [...(last?.chips ?? []), button.value] });
  show();
  toss(button);
}

function undo() {
  // With nothing to take back, it clears the bet on offer.
  if (!steps.pop()) steps.push(stepFor(""));
  show();
}

function toss(button) {
  const chip = byId("ring").querySelector(".chip:last-child");
  if (!chip || reducedMotion.matches) return;
  const [from, to] = [button.getBoundingClientRect(), chip.getBoundingClientRect()];
  const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, offset: 0 };
  chip.animate([start], { duration: 220, easing: "ease-out" });
}

const say = (detail) => table.dispatchEvent(new CustomEvent("table:problem", { detail }));

table.addEventListener("click", (event) => {
  const button = event.target.closest("[name=chip]");
  if (!button) return;
  event.preventDefault();
  say("");
  if (button.value === "undo") undo();
  else raise(button);
  byId("announcer").textContent = `Bet $${amountOf(byId("bet").value)}.`;
  // After a click, Enter should deal, and not press the chip again.
  if (event.detail) byId("deal").focus();
  table.dispatchEvent(new Event("table:chip", { bubbles: true }));
});

table.addEventListener("input", ({ target }) => {
  if (target.id === "client_seed") seed = target.value;
  if (target.id !== "bet") return;
  steps = [stepFor(target.value)];
  show();
});

table.addEventListener("submit", ({ submitter }) => {
  if (submitter?.id === "deal") [steps, seed] = [[], null];
});

function fillSeed() {
  const field = table.querySelector("[data-suggested]");
  if (!field) return;
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  field.value = seed ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  byId("seed-note").textContent = "Your half of the shuffle. Change it if you like.";
}

// A redraw before the deal, such as a shuffle or another player's bet, keeps what was being made.
table.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table) return;
  if (steps.length && byId("bet")) show();
  fillSeed();
});
fillSeed();
