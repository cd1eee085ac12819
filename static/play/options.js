// The options, and which of the coach's panels are hidden. The browser remembers them.

const options = document.getElementById("options");

if (options) options.hidden = false;
for (const field of options?.querySelectorAll("input, select") ?? []) {
  const isSwitch = field.type === "checkbox";
  const saved = localStorage.getItem(field.id);
  if (saved && isSwitch) field.checked = saved === "on";
  else if (saved) field.value = saved;
  field.addEventListener("change", () =>
    localStorage.setItem(field.id, isSwitch ? (field.checked ? "on" : "off") : field.value),
  );
}

function restorePanels() {
  for (const panel of document.querySelectorAll(".coach details")) {
    panel.open = localStorage.getItem(panel.id) !== "off";
    panel.firstElementChild.onclick = () =>
      localStorage.setItem(panel.id, panel.open ? "off" : "on");
  }
}

document.addEventListener("htmx:afterSwap", restorePanels);
restorePanels();
