// Plays each press's new cards in order, and then moves the chips.
// The server numbers the cards' turns in data-dealt, data-peeked and data-turned, and the side
// bets' in data-paid.

const table = document.getElementById("table");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const MOTIONS = { dealt: slide, peeked: peek, turned: flip };
const DEALER_PAUSE = 1.6; // beats per card once it is the dealer's turn
const DEALER_DRAW = '.dealer :not([data-total=""], [data-turned]) + .slot';
const PEEK = 2.5; // beats
const PAYOUT = 5; // beats
const SIDE_BETS = { won: 6, lost: 1.5 }; // beats
const MARKS = { active: ".spot", turn: ".seat" }; // whose turn it is: a class, and where it goes

let held = new Map();
let marked = {};
let finish = () => {};

const all = (selector) => [...table.querySelectorAll(selector)];
const tell = (name) => table.dispatchEvent(new Event(`table:${name}`, { bubbles: true }));

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== table || !detail.shouldSwap) return;
  finish();
  held = new Map(all("[data-hold]").map((part) => [part.id, [...part.childNodes]]));
  marked = readMarks();
});

table.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table) return;
  const beat = reducedMotion.matches ? 0 : Number(document.getElementById("speed").value);
  const beats = [...Object.keys(MOTIONS), "paid"].flatMap(beatsOf).sort((a, b) => a.turn - b.turn);
  const settled = table.querySelector(".to-pay");
  if (beat && (beats.length || settled)) return deal(beats, beat, settled);
  if (beats.length) tell("card");
  tell("still");
  if (settled) tell("paid");
});

// A click skips to the end. On a button that still shows the past, it does nothing else.
table.addEventListener(
  "click",
  (event) => {
    if (table.matches(".dealing") && event.target.closest("#moves, #hint, #seat-tools[data-hold]")) {
      event.preventDefault();
      event.stopPropagation();
    }
    finish();
  },
  { capture: true },
);

function beatsOf(kind) {
  return all(`[data-${kind}]`).map((slot) => ({ slot, kind, turn: Number(slot.dataset[kind]) }));
}

// Mark the table with a stage until it is finished, by time or by a click.
function begin(stage, undo) {
  table.classList.add(stage);
  finish = () => {
    finish = () => {};
    table.classList.remove(stage);
    for (const step of undo) step();
  };
}

function later(time, action) {
  const timer = setTimeout(action, time);
  return () => clearTimeout(timer);
}

function deal(beats, beat, settled) {
  const undo = [holdBack(), holdMarks(), ...all(".spot").map(rewind)];
  table.classList.add("dealing"); // before measuring, since it moves things
  let [time, pace] = [0, beat];
  for (const [index, { slot, kind }] of beats.entries()) {
    if (kind === "paid") {
      // All the side bets share one beat, which is long only if one of them wins.
      const duration = beat * SIDE_BETS[table.querySelector(".mine .prize") ? "won" : "lost"];
      undo.push(...payOff(slot, time, duration));
      if (beats[index + 1]?.kind !== "paid") time += duration;
      continue;
    }
    const duration = beat * (kind === "peeked" ? PEEK : 1.25);
    const timing = { delay: time, duration, easing: "ease-out", fill: "backwards" };
    undo.push(...MOTIONS[kind](slot, timing).map((motion) => () => motion.cancel()));
    undo.push(later(time, () => tell("card")));
    // A hole card adds to the total when it is turned, not when it lands.
    if (kind === "turned" || !slot.dataset.turned) undo.push(later(time + beat, () => count(slot)));
    if (kind === "turned" || slot.matches(DEALER_DRAW)) pace = beat * DEALER_PAUSE;
    time += kind === "peeked" ? duration : pace;
  }
  undo.push(() => tell("still"));
  if (settled) undo.push(() => tell("paid"));
  undo.push(later(time, () => (finish(), settled && pay(beat * PAYOUT))));
  begin("dealing", undo);
}

function pay(time) {
  table.style.setProperty("--pay", `${time}ms`);
  begin("paying", [later(time, () => finish())]);
}

function readMarks() {
  const places = ([mark, where]) => [mark, all(where).map((it) => it.classList.contains(mark))];
  return Object.fromEntries(Object.entries(MARKS).map(places));
}

// The turn moves on only when the cards have landed, or it would give a bust away.
function holdMarks() {
  const show = (marks) => {
    for (const [mark, where] of Object.entries(MARKS)) {
      all(where).forEach((it, index) => it.classList.toggle(mark, marks[mark][index] ?? false));
    }
  };
  const latest = readMarks();
  show(marked);
  return () => show(latest);
}

// The bankroll, buttons, piles and coach would give the ending away, so they keep their old content.
function holdBack() {
  const parts = all("[data-hold]").filter(({ id }) => held.has(id));
  const latest = parts.map((part) => [...part.childNodes]);
  const focused = document.activeElement;
  for (const part of parts) part.replaceChildren(...held.get(part.id));
  return () => {
    parts.forEach((part, index) => {
      part.replaceChildren(...latest[index]);
      htmx.process(part); // It was out of the page when htmx looked.
    });
    if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  };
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

function slide(slot, timing) {
  const shoe = document.getElementById("shoe")?.getBoundingClientRect();
  const { x, y } = slot.getBoundingClientRect();
  const translate = shoe ? `${shoe.x - x}px ${shoe.y - y}px` : "0 -4rem";
  // A slot takes no room until its turn, or the gap would tell how many cards are coming.
  const start = { translate, rotate: "-25deg", scale: 0.6, opacity: 0, width: 0, offset: 0 };
  return [slot.animate([start, { opacity: 1, offset: 0.2 }], timing)];
}

// A side bet shows its stake until its beat, and motion.css does the rest.
function payOff(mark, time, duration) {
  mark.classList.add("unpaid");
  mark.style.setProperty("--moment", `${duration}ms`);
  const show = () => {
    mark.classList.remove("unpaid");
    if (mark.matches(".mine .prize")) tell("prize");
  };
  return [later(time, show), () => mark.classList.remove("unpaid")];
}

// The dealer lifts a corner of the hole card.
function peek(slot, timing) {
  const lifted = { transform: "translate(-45%, -4%) rotate(-9deg)" };
  return [slot.animate([{ transform: "none" }, lifted, lifted, { transform: "none" }], timing)];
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
