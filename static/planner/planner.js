// The planner's figures follow its form. The server draws them.

let edits = 0;
document.addEventListener("input", () => edits++);

// An answer to an older state of the form could overwrite what has been typed since.
const editsAtRequest = new WeakMap();
document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target.matches("[data-redraws]")) editsAtRequest.set(detail.xhr, edits);
});
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (editsAtRequest.get(event.detail.xhr) < edits) event.preventDefault();
});

// An edit's update waits a moment. It must not then replace a press that has sent the edit already.
let editsPressed;
document.addEventListener("htmx:confirm", (event) => {
  const cause = event.detail.triggeringEvent?.type;
  if (cause === "click") editsPressed = edits;
  if (cause === "input" && event.target.id === "update" && editsPressed === edits) event.preventDefault();
});

// "Start from" replaces the rules without any input event.
document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "rules-form") htmx.trigger("#plan", "edited");
});

// A screen reader hears the verdict after an edit and at the end, not each time that it sharpens.
document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig } }) => {
  if (requestConfig.elt.id === "poll" && document.getElementById("poll")) return;
  document.getElementById("announcer").textContent = document.getElementById("verdict").textContent;
});

const printing = document.getElementById("print");
printing.hidden = false;
printing.addEventListener("click", () => print());

// Until the first figures fill in the bets, there is no ramp to save or print.
function waitForBets() {
  const isEmpty = [...document.querySelectorAll(".bet input")].every((bet) => !bet.value);
  for (const button of document.querySelectorAll("#save, #practise, #print")) button.disabled = isEmpty;
}
waitForBets();
for (const type of ["input", "htmx:afterRequest", "htmx:load"]) document.addEventListener(type, waitForBets);
