// One press does one thing, and a slow one shows a sign. tables/web/presses.py is the server's half.
//
// The server can answer between two presses, so the second may fall on a new button or a new page.
// Once a press has posted a form, the same key or the same spot is therefore dead for a moment.

const SECOND_PRESS = 600; // ms
const SLOW = 500;
const GIVE_UP = 20_000;

const shield = document.getElementById("shield");
const sign = document.getElementById("busy");
const first = (type, listener) => addEventListener(type, listener, { capture: true });

let latest = {}; // the key, or the spot, of the latest press
let guarded = {}; // the same, if that press posted a form
let lifting;

function guard(press) {
  guarded = press;
  const left = press.until - Date.now();
  shield.hidden = !(press.spot && left > 0 && left <= SECOND_PRESS);
  if (shield.hidden) return;
  [shield.style.left, shield.style.top] = press.spot.map((pixels) => `${pixels}px`);
  clearTimeout(lifting);
  lifting = setTimeout(() => (shield.hidden = true), left);
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

first("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === guarded.key && (event.repeat || Date.now() < guarded.until)) return drop(event);
  latest = { key };
  guard({});
});

first("pointerdown", (event) => {
  if (event.target === shield) return;
  latest = { spot: [event.clientX, event.clientY] };
  guard({});
});

// The shield is an invisible disc over the guarded spot. It swallows a click and takes no focus.
for (const type of ["mousedown", "click"]) shield.addEventListener(type, drop);

// A system's double click may be slower than SECOND_PRESS. Chips post nothing, so they still repeat.
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && posts(button.form)) event.preventDefault();
});

const posts = (form) => form?.getAttribute("method") === "post";

first("submit", ({ target }) => {
  if (posts(target)) guard({ ...latest, until: Date.now() + SECOND_PRESS });
});

addEventListener("pagehide", () => sessionStorage.setItem("press", JSON.stringify(guarded)));
guard(JSON.parse(sessionStorage.getItem("press")) ?? {});

// The busy sign

const waits = new Map();

function begin(wait) {
  end(wait);
  const show = () => (sign.textContent = "Working…");
  waits.set(wait, [setTimeout(show, SLOW), setTimeout(end, GIVE_UP, wait)]);
}

function end(wait) {
  waits.get(wait)?.forEach(clearTimeout);
  waits.delete(wait);
  if (!waits.size) sign.textContent = "";
}

addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (!requestConfig.triggeringEvent?.isTrusted) return; // Nobody is waiting for a poll.
  begin(xhr);
  xhr.addEventListener("loadend", () => end(xhr));
});

addEventListener("submit", (event) => event.defaultPrevented || begin("page"));

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([data-file], [target])");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const samePage = link?.hash && link.href.split("#")[0] === location.href.split("#")[0];
  if (link && !elsewhere && !samePage && !event.defaultPrevented) begin("page");
});

// Back may bring this page back as it was left, and Escape stops a page from loading.
addEventListener("pagehide", () => end("page"));
addEventListener("keydown", ({ key }) => key === "Escape" && end("page"));
