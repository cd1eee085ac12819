// Enter sits down, except in the name's box, where it presses the Save button beside it.

const save = document.getElementById("save");

save.form.elements.name.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  save.click();
});
