// A button with data-copy="ID" copies that field. Browsers allow this only on HTTPS and localhost.

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = document.getElementById(button.dataset.copy);
  field.addEventListener("focus", () => field.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = document.getElementById("announcer").textContent = "Copied";
  });
}
