// Numbers entered by touch or with the arrow keys. Without this script they are typed.

const byTouch = matchMedia("(pointer: coarse)");
const fields = () => [...document.querySelectorAll(".stepper input")];

function prepare() {
  for (const button of document.querySelectorAll("[data-step]")) button.hidden = false;
  if (!byTouch.matches) return;
  // A count starts from 0. That is only a placeholder, so that typing replaces it.
  for (const field of fields()) if (!field.parentNode.dataset.least) field.placeholder = 0;
}

function step(field, direction) {
  const { by = 1, least = -Infinity } = field.parentNode.dataset;
  const value = parseFloat(field.value.replace("−", "-").replace(",", ".")) || 0;
  field.value = Math.max(least, Number((value + direction * by).toFixed(2)));
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(target.parentNode.querySelector("input"), Number(target.dataset.step));
  if (target.matches(".stepper input")) target.select();
  if (target.id === "check") for (const field of fields()) field.value ||= field.placeholder;
});

document.addEventListener("keydown", (event) => {
  const field = event.target.closest(".stepper input");
  if (!field) return;
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const following = fields()[fields().indexOf(field) + 1];
  if (direction) step(field, direction);
  else if (event.key === "Enter" && following?.value === "") following.focus();
  else return;
  event.preventDefault();
});

// A number typed at the question goes into the first box.
document.addEventListener("keydown", ({ key, target }) => {
  if (/^[-+.\d]$/.test(key) && target.matches("body, #prompt")) fields()[0]?.focus();
});

document.addEventListener("htmx:afterSwap", prepare);
prepare();
