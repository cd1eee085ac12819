// Chips, the client seed, focus, and guards against a second press.

const table = document.getElementById("table");
const byId = (id) => document.getElementById(id);
const SECOND_PRESS = 400; // ms

// The first chip after a redraw starts a new bet. Each further one adds to it.
let stacking = false;

table.addEventListener("click", (event) => {
  const chip = event.target.closest("[form=chips]");
  if (!chip) return;
  event.preventDefault();
  const [bet, stack] = [byId("bet"), table.querySelector(".amount .stack")];
  if (!stacking || !chip.value) stack.replaceChildren();
  const before = stacking ? Number(bet.value.replace(/[$,\s]/g, "")) || 0 : 0;
  stacking = true;
  // After a click, Enter should deal, and not press the chip again.
  if (event.detail) byId("deal").focus();
  if (!chip.value) return (bet.value = "");
  bet.value = Math.min(before + Number(chip.value), Number(bet.dataset.most));
  if (Number(bet.value) > before && stack.children.length < 8) {
    stack.append(Object.assign(document.createElement("i"), { className: chip.className }));
  }
  table.dispatchEvent(new Event("table:chip", { bubbles: true }));
});

table.addEventListener("input", ({ target }) => {
  if (target.id !== "bet") return;
  stacking = true;
  table.querySelector(".amount .stack").replaceChildren();
});

// The server can answer between the two halves of a double click. The second half is no move.
table.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[name=action]")) event.preventDefault();
});

// Nor does a bounce on Enter, or holding it down, start the next round.
let lastMove = -Infinity;
const onKey = (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  const isMove = event.target.form?.id === "moves";
  const bounced = event.target.id === "deal" && event.timeStamp - lastMove < SECOND_PRESS;
  if (bounced || (event.repeat && event.target.name === "action")) event.preventDefault();
  if (isMove) lastMove = event.timeStamp;
};
table.addEventListener("keydown", onKey);

function makeSeed() {
  const field = table.querySelector("[data-suggested]");
  if (!field) return;
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  field.value = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  byId("seed-note").textContent = "Proof of a fair shuffle. Change your seed if you like.";
}

// A pressed button is often disabled by the redraw, and would drop the focus.
function keepFocus() {
  const { activeElement } = document;
  if (!activeElement.matches("body, #moves, #shuffle, :disabled")) return;
  const next = byId("ended") ?? byId("insurance") ?? table.querySelector("#deal:enabled");
  (next ?? byId("moves")).focus({ preventScroll: true });
}

// A shuffle keeps the bet that was being made.
let unplaced;
table.addEventListener("submit", ({ submitter }) => {
  unplaced = submitter?.id === "shuffle" && table.querySelector(".amount");
});

table.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table) return;
  if (unplaced) table.querySelector("fieldset:not(:disabled) .amount")?.replaceWith(unplaced);
  stacking = false;
  makeSeed();
  keepFocus();
});
makeSeed();
