// Plays each click's new cards in order. The server numbers them in data-dealt and data-turned.

const table = document.getElementById("table");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const DEALER_PAUSE = 1.6; // beats per card once the hole card is turned

let held = new Map();
let finish = () => {};

const tell = (name) => table.dispatchEvent(new Event(`table:${name}`, { bubbles: true }));

table.addEventListener("htmx:beforeSwap", () => {
  finish();
  const parts = [...table.querySelectorAll("[data-hold]")];
  held = new Map(parts.map((part) => [part.id, [...part.childNodes]]));
});

table.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table) return;
  const beat = reducedMotion.matches ? 0 : Number(document.getElementById("speed").value);
  const beats = [...beatsOf("dealt"), ...beatsOf("turned")].sort((a, b) => a.turn - b.turn);
  if (beat && beats.length) return play(beats, beat);
  if (beats.length) tell("card");
  tell("still");
});

// A click skips to the end. On Deal it does no more, so that no bet goes before the result.
table.addEventListener("click", (event) => {
  if (!table.classList.contains("dealing")) return;
  if (event.target.id === "deal") event.preventDefault();
  finish();
});

function beatsOf(kind) {
  const slots = [...table.querySelectorAll(`[data-${kind}]`)];
  return slots.map((slot) => ({ slot, kind, turn: Number(slot.dataset[kind]) }));
}

function play(beats, beat) {
  const undo = [holdBack(), ...[...table.querySelectorAll(".spot")].map(rewind)];
  const at = (time, action) => {
    const timer = setTimeout(action, time);
    undo.push(() => clearTimeout(timer));
  };
  const shoe = document.getElementById("shoe")?.getBoundingClientRect();
  let [time, pace] = [0, beat];
  for (const { slot, kind } of beats) {
    const timing = { delay: time, duration: beat * 1.25, easing: "ease-out", fill: "backwards" };
    const motions = kind === "dealt" ? slide(slot, shoe, timing) : flip(slot, timing);
    undo.push(...motions.map((motion) => () => motion.cancel()));
    at(time, () => tell("card"));
    // A hole card adds to the total when it is turned, not when it lands.
    if (kind === "turned" || !slot.dataset.turned) at(time + beat, () => count(slot));
    if (kind === "turned") pace = beat * DEALER_PAUSE;
    time += pace;
  }
  table.classList.add("dealing");
  finish = () => {
    finish = () => {};
    for (const step of undo) step();
    table.classList.remove("dealing");
    tell("still");
  };
  at(time, () => finish());
}

// The bankroll, the piles and the coach would give the ending away, so they show the past.
function holdBack() {
  const parts = [...table.querySelectorAll("[data-hold]")].filter(({ id }) => held.has(id));
  const latest = parts.map((part) => [...part.childNodes]);
  for (const part of parts) part.replaceChildren(...held.get(part.id));
  return () => parts.forEach((part, index) => part.replaceChildren(...latest[index]));
}

// Set a hand's total back to what it was before the new cards.
function rewind(spot) {
  const total = spot.querySelector(".total");
  const latest = total.textContent;
  const old = spot.querySelectorAll(".slot:not([data-dealt], [data-turned])");
  if (old.length === spot.querySelectorAll(".slot").length) return () => {};
  total.textContent = [...old].at(-1)?.dataset.total ?? "";
  total.classList.add("counting");
  return () => {
    total.textContent = latest;
    total.classList.remove("counting");
  };
}

function count(slot) {
  const { total } = slot.dataset;
  if (total) slot.closest(".spot").querySelector(".total").textContent = total;
}

function slide(slot, shoe, timing) {
  const { x, y } = slot.getBoundingClientRect();
  const translate = shoe ? `${shoe.x - x}px ${shoe.y - y}px` : "0 -4rem";
  // A slot takes no room until its turn, or the gap would tell how many cards are coming.
  const start = { translate, rotate: "-25deg", scale: 0.6, opacity: 0, width: 0, offset: 0 };
  return [slot.animate([start, { opacity: 1, offset: 0.2 }], timing)];
}

function flip(slot, timing) {
  const face = slot.firstElementChild;
  const back = face.cloneNode(true);
  const art = back.firstElementChild;
  art.setAttribute("href", art.getAttribute("href").replace(/#.*/, "#back"));
  back.ariaHidden = true;
  slot.append(back);
  const [flat, edge] = [{ scale: "1 1" }, { scale: "0 1.06" }];
  const hiding = back.animate([flat, edge, edge], timing);
  hiding.onfinish = hiding.oncancel = () => back.remove();
  return [hiding, face.animate([edge, edge, flat], timing)];
}
