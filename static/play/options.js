// The options, and which of the coach's panels are open. The browser remembers them.

const options = document.getElementById("options");

for (const part of document.querySelectorAll("#options, #options .remembered")) part.hidden = false;
for (const field of options?.querySelectorAll(".remembered :is(input, select)") ?? []) {
  const isSwitch = field.type === "checkbox";
  const saved = localStorage.getItem(field.id);
  if (saved && isSwitch) field.checked = saved === "on";
  else if (saved) field.value = saved;
  field.addEventListener("change", () =>
    localStorage.setItem(field.id, isSwitch ? (field.checked ? "on" : "off") : field.value),
  );
}

const hotkeys = document.getElementById("hotkeys");
hotkeys?.addEventListener("change", () =>
  document.documentElement.classList.toggle("no-hotkeys", !hotkeys.checked),
);

// Sound is offered until the player answers, or plays on without answering.
const offer = document.getElementById("sound-offer");

function answerOffer(wanted) {
  const sounds = document.getElementById("sounds");
  sounds.checked ||= wanted;
  sounds.dispatchEvent(new Event("change"));
}

if (offer && !localStorage.getItem("sounds")) {
  offer.hidden = false;
  offer.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    answerOffer(target.value === "on");
    document.getElementById("deal")?.focus();
  });
  document.getElementById("sounds").addEventListener("change", () => (offer.hidden = true));
  document.addEventListener("submit", () => offer.offsetParent && answerOffer(false));
}

function restorePanels() {
  for (const panel of document.querySelectorAll(".coach details")) {
    const saved = localStorage.getItem(panel.id);
    if (saved) panel.open = saved === "on";
    panel.firstElementChild.onclick = () =>
      localStorage.setItem(panel.id, panel.open ? "off" : "on");
  }
}

document.addEventListener("htmx:afterSwap", restorePanels);
restorePanels();
