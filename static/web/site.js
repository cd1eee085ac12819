// What every page shares: htmx errors, hotkeys and popups.

const trouble = document.getElementById("trouble");

document.documentElement.classList.toggle("no-hotkeys", localStorage.getItem("hotkeys") === "off");

function report(message) {
  trouble.firstElementChild.textContent = message;
  trouble.hidden = false;
}

// A login in another tab changes the token, so it is read afresh for each request.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )blackjack_csrf=([^;]+)/)?.[1];
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
});

document.addEventListener("htmx:afterSwap", () => (trouble.hidden = true));

// A poll that finds no news swaps nothing, yet it ends the trouble that an earlier poll reported.
const isRing = ({ requestConfig }) => requestConfig?.triggeringEvent?.type === "ring";
let pollFailed = false;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && pollFailed) trouble.hidden = true;
  pollFailed = !detail.successful && isRing(detail);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    report(`The server cannot be reached. ${isRing(detail) ? "Reconnecting…" : "Try again."}`);
  });
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  // The cookies are gone. A reload leads to the login page and back.
  if (xhr.status === 403) return location.reload();
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const cause = page.getElementById("cause")?.textContent;
  report(cause ?? "The server had a problem. Nothing is lost: try again, or reload.");
});

// A button with data-key="H" is pressed by that key.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.target.closest(".popup")?.firstElementChild.focus();
    closePopups();
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (localStorage.getItem("hotkeys") === "off") return;
  const busy = event.key === "Enter" ? "input, select, a, button, summary" : "input, select";
  if (event.target.closest(busy)) return;
  const button = [...document.querySelectorAll("[data-key]:not(:disabled)")].find(
    ({ dataset }) => dataset.key.toLowerCase() === event.key.toLowerCase(),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
});

function closePopups(except) {
  for (const popup of document.querySelectorAll(".popup[open]")) {
    if (popup !== except) popup.open = false;
  }
}

document.addEventListener("click", ({ target }) => closePopups(target.closest(".popup")));
