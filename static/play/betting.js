// Chips, Undo and ×2, and the client seed. Without JavaScript, play/display/typed.py does this.

const table = document.getElementById("table");
const byId = (id) => document.getElementById(id);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const TALLEST_STACK = 8;

// The bets as the player has made them so far, step by step. A step has the circles that have been
// touched, by field. Any other shows the bet on offer, which its first chip replaces.
let steps = [];
let chosen = null; // the field of the circle that chips go to, once the player has picked one
let seed = null; // as typed

const amountOf = (typed) => Math.floor(Number(typed.replace(/[$,\s]/g, ""))) || 0;
const money = (amount) => `$${amount.toLocaleString("en")}`;

const circles = () => [...table.querySelectorAll("[data-field]")];
const isSide = (circle) => circle.matches(".for-side");
const radioOf = (circle) => circle.querySelector("[type=radio]");
const handOf = (circle) => circle.parentElement.firstElementChild;
const target = () => circles().find((circle) => radioOf(circle)?.checked) ?? circles()[0];

function chipsFor(amount, circle) {
  const rack = table.querySelectorAll(`.rack .${isSide(circle) ? "for-side" : "for-hand"}`);
  const chips = [];
  for (const chip of [...rack].map(({ value }) => Number(value)).reverse()) {
    for (; amount >= chip && chips.length < TALLEST_STACK; amount -= chip) chips.push(chip);
  }
  return chips;
}

const stackOf = (typed, circle) => ({ typed, chips: chipsFor(amountOf(typed), circle) });
const stackOn = (circle, step) => step?.[circle.dataset.field] ?? stackOf(circle.dataset.offer, circle);
const amountOn = (circle, step = steps.at(-1)) => amountOf(stackOn(circle, step).typed);

function show() {
  const draw = (chip) => Object.assign(document.createElement("i"), { className: `chip chip-${chip}` });
  for (const circle of circles()) {
    const { field } = circle.dataset;
    const { typed, chips } = stackOn(circle, steps.at(-1));
    if (byId(field).value !== typed) byId(field).value = typed;
    if (isSide(circle)) byId(`on-${field}`).textContent = amountOf(typed) ? money(amountOf(typed)) : "";
    if (field === chosen) radioOf(circle).checked = true;
    circle.classList.toggle("offered", !steps.at(-1)?.[field]);
    circle.querySelector(".stack").replaceChildren(...chips.slice(-TALLEST_STACK).map(draw));
  }
  if (table.querySelector(".outer :is(:checked, .chip)")) table.querySelector(".felt").classList.add("spread");
}

// Put so many dollars on a circle, or as many as may go there and say why.
function raise(step, circle, wanted) {
  const { chips, maxBet, maxSideBet } = table.querySelector(".betting").dataset;
  const staked = circles().reduce((sum, it) => sum + (it === circle ? 0 : amountOn(it, step)), 0);
  const limit = isSide(circle) ? Math.min(amountOn(handOf(circle), step), maxSideBet) : Number(maxBet);
  const left = Math.max(chips - staked, 0);
  const amount = Math.min(wanted, limit, left);
  step[circle.dataset.field] = stackOf(String(amount || ""), circle);
  if (amount === wanted) return "";
  if (!limit) return "A side bet needs a bet on its hand.";
  if (staked && left < limit) return `${radioOf(circle).ariaLabel}: You are ${money(wanted - left)} short.`;
  return `The most ${isSide(circle) ? "for this side bet" : "you can bet"} is ${money(amount)}.`;
}

function addChip(step, chip) {
  const circle = target();
  const before = step[circle.dataset.field] ?? { typed: "", chips: [] };
  const problem = raise(step, circle, amountOf(before.typed) + Number(chip));
  if (!problem) step[circle.dataset.field].chips = [...before.chips, chip];
  return problem;
}

function double(step) {
  const handsFirst = circles().sort((a, b) => isSide(a) - isSide(b));
  const inUse = handsFirst.filter((circle) => amountOn(circle, step));
  return inUse.map((circle) => raise(step, circle, 2 * amountOn(circle, step))).findLast(Boolean);
}

function clear(step, cleared) {
  for (const circle of cleared) step[circle.dataset.field] = stackOf("", circle);
}

function press(button) {
  const [step, circle] = [{ ...steps.at(-1) }, target()];
  let problem;
  if (button.value === "undo" && steps.pop()) return show();
  // With nothing to take back, Undo clears every circle. A hand takes its side bets with it.
  if (button.value === "undo") clear(step, circles());
  else if (button.value === "clear") clear(step, isSide(circle) ? [circle] : circle.parentElement.children);
  else problem = button.value === "double" ? double(step) : addChip(step, button.value);
  if (problem) say(problem);
  const isSame = circles().every((it) => amountOn(it, step) === amountOn(it));
  if (isSame && (problem || !button.matches(".chip"))) return;
  steps.push(step);
  show();
  for (const it of button.matches(".chip") ? [circle] : circles()) if (button.id !== "clear") toss(button, it);
}

function toss(button, circle) {
  const chip = circle.querySelector(".chip:last-child");
  if (!chip || reducedMotion.matches) return;
  const [from, to] = [button.getBoundingClientRect(), chip.getBoundingClientRect()];
  const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, offset: 0 };
  chip.animate([start], { duration: 220, easing: "ease-out" });
}

const say = (detail) => table.dispatchEvent(new CustomEvent("table:problem", { detail }));

function readOut() {
  const inUse = circles().filter((circle) => amountOn(circle));
  const name = (circle) => (inUse.length > 1 ? radioOf(circle).ariaLabel : "Bet");
  const bets = inUse.map((circle) => `${name(circle)} ${money(amountOn(circle))}.`);
  byId("announcer").textContent = `${byId("problem")?.textContent ?? ""} ${bets.join(" ") || "No bet."}`;
}

table.addEventListener("click", (event) => {
  const control = event.target.closest("[name=chip], [name=circle]");
  if (!control) return;
  say("");
  if (control.name === "chip") {
    event.preventDefault();
    press(control);
    readOut();
    table.dispatchEvent(new Event("table:chip", { bubbles: true }));
  }
  // After a click, Enter should deal, and not press the chip again.
  if (event.detail) byId("deal").focus();
});

// A tap on an amount chooses its circle. The focus does not, since Tab passes through every amount.
table.addEventListener("click", (event) => {
  const circle = event.target.closest(".amount")?.closest("[data-field]");
  if (!circle || !radioOf(circle)) return;
  chosen = circle.dataset.field;
  show();
});

table.addEventListener("input", ({ target: input }) => {
  if (input.id === "client_seed") seed = input.value;
  const circle = input.closest("[data-field]");
  if (!circle) return;
  const { field } = circle.dataset;
  if (radioOf(circle)) chosen = field;
  if (input.id === field) {
    // Typing in one field is one step, however many keys it takes.
    const last = steps.at(-1)?.[field]?.isTyped ? steps.pop() : steps.at(-1);
    steps.push({ ...last, [field]: { ...stackOf(input.value, circle), isTyped: true } });
  }
  show();
});

// Only an answer ends the bets: after a press that failed, they are still there to send again.
table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const pressed = detail.requestConfig.triggeringEvent?.submitter;
  if (detail.shouldSwap && pressed?.id === "deal") [steps, chosen, seed] = [[], null, null];
});

function fillSeed() {
  const field = table.querySelector("[data-suggested]");
  if (!field) return;
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  field.value = seed ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  byId("seed-note").textContent = "Your half of the shuffle. Change it if you like.";
}

// A redraw before the deal, such as a shuffle or another player's bet, keeps what was being made.
function resume() {
  if (circles().length && (steps.length || chosen)) show();
  fillSeed();
}

table.addEventListener("htmx:afterSwap", (event) => event.target === table && resume());
resume();
