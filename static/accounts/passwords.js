// A button in each password field shows what was typed.

for (const field of document.querySelectorAll("input[type=password]")) {
  const box = Object.assign(document.createElement("div"), { className: "password" });
  const button = Object.assign(document.createElement("button"), { type: "button" });
  const show = (shown) => {
    field.type = shown ? "text" : "password";
    button.innerHTML = `${shown ? "Hide" : "Show"}<span class="unseen"> password</span>`;
  };
  const focused = document.activeElement === field;
  field.replaceWith(box);
  box.append(field, button);
  if (focused) field.focus();

  // Shown or not, it must not be corrected, or remembered as ordinary text.
  Object.assign(field, { spellcheck: false, autocapitalize: "none" });
  field.setAttribute("autocorrect", "off");
  field.form.addEventListener("submit", () => show(false));
  button.addEventListener("click", () => show(field.type === "password"));
  show(false);
}
