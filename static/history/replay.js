// The round page: keeping the current step in view, and copying the shared link.

const steps = document.getElementById("steps");

// Only the list scrolls. The page stays put, so the felt stays in view.
document.addEventListener("htmx:afterSettle", () =>
  steps.scrollTo({ top: steps.querySelector("[aria-current]").offsetTop - steps.clientHeight / 6 }),
);

const link = document.getElementById("link");
const copy = document.getElementById("copy");

link?.addEventListener("focus", () => link.select());

// Browsers open the clipboard only to HTTPS and localhost.
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(link.value);
    copy.textContent = document.getElementById("announcer").textContent = "Copied";
  });
}
