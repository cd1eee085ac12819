// Choosing a format brings its usual table and rounds, unless the organiser has set their own.

const form = document.querySelector(".plan");
const usualFor = (format) => form.querySelector(`[name=format][value=${format}]`).dataset;
let usual = usualFor(form.elements.format.value || "any");

form.addEventListener("change", ({ target }) => {
  if (target.name !== "format") return;
  for (const name of ["table", "rounds"]) {
    const field = form.elements[name];
    if (field.value === usual[name]) field.value = target.dataset[name];
  }
  usual = target.dataset;
});
