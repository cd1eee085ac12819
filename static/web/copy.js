// The buttons of web/copy.html. Without this script they stay hidden, and the text can be selected.

const SAID_FOR = 2500; // ms

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    return true;
  } catch {
    // Browsers open the clipboard only to HTTPS and localhost. Elsewhere a selection can be copied.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.focus(); // Selecting may have moved it.
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = copied ? "Copied" : "Selected: now copy it";
  document.getElementById("announcer").textContent = button.textContent;
  setTimeout(() => (button.textContent = button.dataset.label), SAID_FOR);
});

function reveal() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

document.addEventListener("htmx:afterSwap", reveal);
reveal();
